// Usage: node stdio-client.mjs classic|2026-07-28 COMMAND
// Reads one tool call a line, makes it with an official client, and prints its result.
// A result that breaks its tool's output schema makes the client throw.
import { createInterface } from "node:readline";

const [era, command] = process.argv.slice(2);
const classic = era === "classic";
const { Client } = await import(classic ? "@modelcontextprotocol/sdk/client/index.js" : "@modelcontextprotocol/client");
const { StdioClientTransport } = await import(
  classic ? "@modelcontextprotocol/sdk/client/stdio.js" : "@modelcontextprotocol/client/stdio"
);

const client = new Client({ name: "test", version: "1" }, classic ? {} : { versionNegotiation: { mode: { pin: era } } });
await client.connect(new StdioClientTransport({ command, env: process.env }));
await Promise.all([client.listTools(), client.listResources(), client.listResourceTemplates(), client.listPrompts()]);
for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await client.callTool(JSON.parse(line))));
}
await client.close();
