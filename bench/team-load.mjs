// A bounded load on team servers that it starts itself. Exits with 1 if a request fails or an acknowledged write is lost.
import { Agent, request } from "node:http";
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { Team } from "./team-server.mjs";

const USAGE = `Usage: node bench/team-load.mjs [--clients 50] [--rounds 40] [--instances 1] [--database URL]
In a round, a client saves a memory, searches for it, reads it, reads the project summary and updates its task.
--database names a scratch libSQL database, with its token in MEMORY_DB_AUTH_TOKEN. Default: a temporary file.`;
const USERS = 10;
const WARM_UP_ROUNDS = 10;
const PROJECT = `example.com/load/run-${Date.now()}`;

function readOptions() {
  try {
    const { values } = parseArgs({
      options: Object.fromEntries(["clients", "rounds", "instances", "database"].map((name) => [name, { type: "string" }])),
    });
    const count = (name, usual, most) => {
      const value = Number(values[name] ?? usual);
      if (!Number.isInteger(value) || value < 1 || value > most) {
        throw new Error(`--${name} must be between 1 and ${most}.`);
      }
      return value;
    };
    return {
      clients: count("clients", 50, 200),
      rounds: count("rounds", 40, 1000),
      instances: count("instances", 1, 4),
      database: values.database,
    };
  } catch (problem) {
    console.error(`${problem.message}\n${USAGE}`);
    process.exit(2);
  }
}

/** One connection, and one request at a time. Nothing is retried. */
class Client {
  #agent = new Agent({ keepAlive: true, maxSockets: 1 });
  saved = new Map();
  timings = [];

  constructor(name, endpoint, token) {
    Object.assign(this, { name, endpoint, token });
  }

  async call(tool, args) {
    const started = performance.now();
    const response = await new Promise((resolve, reject) => {
      const headers = {
        Authorization: `Bearer ${this.token}`,
        "Content-Type": "application/json",
        "MCP-Protocol-Version": "2025-11-25",
      };
      const options = { method: "POST", agent: this.#agent, headers, signal: AbortSignal.timeout(60_000) };
      request(`${this.endpoint}?project=${PROJECT}`, options, resolve)
        .on("error", reject)
        .end(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: tool, arguments: args } }));
    });
    const body = Buffer.concat(await response.toArray()).toString();
    this.timings.push({ tool, millis: performance.now() - started });
    const result = response.statusCode === 200 ? JSON.parse(body).result : undefined;
    if (!result || result.isError) {
      throw new Error(`${tool}: HTTP ${response.statusCode} ${body}`);
    }
    return result.structuredContent;
  }

  async round(number) {
    const word = `${this.name}r${number}`;
    const summary = `The queue ${word} retries a failed job three times, then moves it to the dead letters.`;
    const { memory_id: id } = await this.call("remember_fact", { title: `Retries of ${word}`, summary });
    this.saved.set(id, summary);
    const { results } = await this.call("search_memory_light", { query: `how often does ${word} retry?` });
    if (!results.some((result) => result.id === id)) {
      throw new Error(`search_memory_light did not find ${id}, which was just saved`);
    }
    await this.call("get_memory_detail", { id });
    await this.call("get_project_summary", {});
    const state = `Reached ${word}`;
    const { summary_id } = await this.call("upsert_task_summary", { title: `Task of ${this.name}`, summary: state });
    this.saved.set(summary_id, state);
  }

  /** The ids whose last acknowledged text is not what the server holds. */
  async lost() {
    const ids = [];
    for (const [id, summary] of this.saved) {
      const found = await this.call("get_memory_detail", { id }).catch(() => undefined);
      if (found?.memory.summary !== summary) {
        ids.push(id);
      }
    }
    return ids;
  }
}

function row(name, timings) {
  const sorted = timings.map((timing) => timing.millis).sort((a, b) => a - b);
  const percentile = (share) => sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(0);
  return `| ${name} | ${sorted.length} | ${percentile(0.5)} | ${percentile(0.99)} | ${percentile(1)} |`;
}

const options = readOptions();
const team = new Team(options.database && { MEMORY_DB_PATH: options.database, MEMORY_DB_AUTH_TOKEN: process.env.MEMORY_DB_AUTH_TOKEN });
try {
  const tokens = Array.from({ length: USERS }, (_, n) => team.token(`load${n}`, "--project", PROJECT));
  const serve = () => team.serve("--rate-limit", "0");
  const endpoints = [];
  while (endpoints.length < options.instances) {
    endpoints.push(await serve());
  }
  const clients = Array.from({ length: options.clients }, (_, n) => new Client(`c${n}`, endpoints[n % endpoints.length], tokens[n % USERS]));
  const failures = [];
  const run = (first, rounds) =>
    Promise.all(
      clients.map(async (client) => {
        client.timings = [];
        for (let number = first; number < first + rounds; number++) {
          await client.round(number).catch((failure) => failures.push(failure.message));
        }
      }),
    );

  await run(0, WARM_UP_ROUNDS);
  const started = performance.now();
  await run(WARM_UP_ROUNDS, options.rounds);
  const seconds = (performance.now() - started) / 1000;
  const timings = clients.flatMap((client) => client.timings);

  // A write that only a server's memory held would not survive this.
  await team.stop("SIGKILL");
  const restarted = await serve();
  const lost = (await Promise.all(clients.map((client) => Object.assign(client, { endpoint: restarted }).lost()))).flat();

  console.log(`${options.clients} clients, ${options.instances} instance(s), ${options.database ? "libSQL" : "a local file"}, ${availableParallelism()} cores`);
  console.log("| Tool | Requests | p50 ms | p99 ms | Longest ms |\n|---|---|---|---|---|");
  for (const tool of new Set(timings.map((timing) => timing.tool))) {
    console.log(row(tool, timings.filter((timing) => timing.tool === tool)));
  }
  console.log(row("All", timings));
  console.log(`Throughput: ${(timings.length / seconds).toFixed(0)} requests a second`);
  console.log(`Failed requests, warm-up included: ${failures.length}`);
  console.log(`Lost after SIGKILL and a restart: ${lost.length} of ${clients.reduce((sum, client) => sum + client.saved.size, 0)} memories and tasks`);
  [...new Set(failures), ...lost].slice(0, 10).forEach((problem) => console.error(problem));
  process.exitCode = failures.length + lost.length > 0 ? 1 : 0;
} finally {
  await team.close();
}
