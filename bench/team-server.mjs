// Starts team servers for the scripts beside this file: the real launcher, on loopback, with a temporary home.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const launcher = fileURLToPath(new URL("../bin/memory-mcp-lite", import.meta.url));

export class Team {
  folder = mkdtempSync(join(tmpdir(), "memory-team-"));
  #servers = [];
  #env;

  /** Uses a new local database, unless `settings` names another. */
  constructor(settings = {}) {
    // A checkout is built here, with the real home, where Maven has its cache.
    execFileSync(launcher, ["--version"], { env: { ...process.env, MEMORY_START_CACHE: "now" }, stdio: ["ignore", 2, 2] });
    this.#env = { PATH: process.env.PATH, JAVA_HOME: process.env.JAVA_HOME, HOME: this.folder, ...settings };
  }

  token(user, ...options) {
    const command = ["token", "create", "--user", user, "--role", "writer", "--expires", "1h", ...options];
    return execFileSync(launcher, command, { env: this.#env, encoding: "utf8", stdio: "pipe" }).trim();
  }

  /** Returns the endpoint of one more instance. */
  async serve(...options) {
    const log = join(this.folder, `server-${this.#servers.length}.log`);
    const server = spawn(launcher, ["serve", "--http", "--port", "0", ...options], {
      env: this.#env,
      stdio: ["ignore", "pipe", openSync(log, "w")],
    });
    this.#servers.push({ server, exited: once(server, "exit") });
    for await (const endpoint of createInterface({ input: server.stdout })) {
      return endpoint;
    }
    throw new Error(`The server did not start: ${readFileSync(log, "utf8")}`);
  }

  async stop(signal = "SIGTERM") {
    for (const { server, exited } of this.#servers.splice(0)) {
      server.kill(signal);
      await exited;
    }
  }

  async close() {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
