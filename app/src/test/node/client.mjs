// Usage: node client.mjs classic|2026-07-28 COMMAND|URL
// Reads one tool call a line, makes it with an official client, and prints its result.
// A result that breaks its tool's output schema makes the client throw.
// For a URL it sends MEMORY_TEAM_TOKEN, or else signs in where the server says, which must be at ISSUER.
import { createInterface } from "node:readline";

const [era, server] = process.argv.slice(2);
const classic = era === "classic";
const load = (classicFile, modernPath = "") =>
  import(classic ? `@modelcontextprotocol/sdk/client/${classicFile}.js` : `@modelcontextprotocol/client${modernPath}`);

async function transport() {
  if (!/^https?:/.test(server)) {
    const { StdioClientTransport } = await load("stdio", "/stdio");
    return new StdioClientTransport({ command: server, env: process.env });
  }
  const { StreamableHTTPClientTransport } = await load("streamableHttp");
  const { ClientCredentialsProvider } = await load("auth-extensions");
  const { MEMORY_TEAM_TOKEN: token, ISSUER: expectedIssuer } = process.env;
  return new StreamableHTTPClientTransport(
    new URL(server),
    token
      ? { requestInit: { headers: { Authorization: `Bearer ${token}` } } }
      : { authProvider: new ClientCredentialsProvider({ clientId: "test", clientSecret: "test", expectedIssuer }) },
  );
}

const { Client } = await load("index");
const client = new Client({ name: "test", version: "1" }, classic ? {} : { versionNegotiation: { mode: { pin: era } } });
await client.connect(await transport());
await Promise.all([client.listTools(), client.listResources(), client.listResourceTemplates(), client.listPrompts()]);
for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await client.callTool(JSON.parse(line))));
}
await client.close();
