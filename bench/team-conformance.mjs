// Runs @modelcontextprotocol/conformance against a team server that it starts itself. Needs Node 22.
// Usage: node bench/team-conformance.mjs. Exits with 1 unless every scenario passes or is excused below.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { Team } from "./team-server.mjs";

const SUITE = "@modelcontextprotocol/conformance@0.2.0-alpha.12";

/** The scenarios that do not apply, by reason. A revision after @ limits an entry to it. */
const EXCUSED = {
  "needs the suite's fixture tools":
    /^(tools-call-|elicitation-|json-schema-2020-12|http-custom-header-server-validation|input-required-result-)/,
  "needs its fixture prompts or resources": /^(prompts-get-|resources-read-|resources-templates-read)/,
  "needs a capability that is not offered": /^(completion-complete|logging-set-level|resources-(un)?subscribe|tasks-)/,
  "needs sessions": /^(server-session-lifecycle|server-sse-polling|server-sse-multiple-streams@2025-11-25)/,
};

/** The suite sends no credentials, so this adds them and changes nothing else, not even Host and Origin. */
async function withToken(endpoint, token) {
  const relay = createServer((incoming, outgoing) => {
    const headers = [...incoming.rawHeaders, "Authorization", `Bearer ${token}`];
    const forwarded = request(endpoint, { method: incoming.method, headers }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.rawHeaders)),
    );
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  return relay;
}

/** Prints one scenario's verdict, and returns it. */
function judge(name, checks) {
  const excuse = Object.keys(EXCUSED).find((reason) => EXCUSED[reason].test(name));
  if (excuse) {
    console.log(`n/a    ${name}: ${excuse}`);
    return "n/a";
  }
  const passed = checks.filter((check) => check.status === "SUCCESS");
  const untried = checks.filter((check) => check.status === "SKIPPED" || check.errorMessage?.startsWith("Not testable"));
  const failed = checks.filter((check) => ["FAILURE", "WARNING"].includes(check.status) && !untried.includes(check));
  const verdict = failed.length === 0 && passed.length > 0 ? "passed" : "FAILED";
  console.log(`${verdict} ${name}: ${passed.length} checks passed`);
  untried.forEach((check) => console.log(`         n/a ${check.id}`));
  failed.forEach((check) => console.log(`         ${check.id}: ${check.errorMessage}`));
  return verdict;
}

if (Number.parseInt(process.versions.node) < 22) {
  console.error(`The suite needs Node 22, and this is ${process.version}.`);
  process.exit(2);
}
const team = new Team();
let relay;
try {
  execFileSync("npm", ["install", "--prefix", team.folder, "--ignore-scripts", "--no-audit", "--no-fund", SUITE], { stdio: ["ignore", 2, 2] });
  relay = await withToken(await team.serve(), team.token("conformance"));
  for (const revision of ["2025-11-25", "2026-07-28"]) {
    const results = join(team.folder, revision);
    const command = ["server", "--url", `http://127.0.0.1:${relay.address().port}/mcp`, "--requirements", revision, "-o", results];
    // Its exit status counts the scenarios that do not apply, so its files are read instead.
    await once(spawn(process.execPath, [join(team.folder, "node_modules/.bin/conformance"), ...command], { stdio: "ignore" }), "exit");
    const verdicts = readdirSync(results).map((folder) =>
      judge(
        `${folder.replace(/^server-|-\d{4}-\d\d-\d\dT.*$/g, "")}@${revision}`,
        JSON.parse(readFileSync(join(results, folder, "checks.json"), "utf8")),
      ),
    );
    const count = (verdict) => verdicts.filter((each) => each === verdict).length;
    console.log(`${revision}: ${count("passed")} passed, ${count("FAILED")} failed, ${count("n/a")} do not apply\n`);
    if (count("FAILED") > 0 || count("passed") === 0) {
      process.exitCode = 1;
    }
  }
} finally {
  relay?.close();
  await team.close();
}
