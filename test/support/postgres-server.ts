import { execFile, execFileSync, type SpawnOptionsWithoutStdio, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";

const IS_ROOT = process.getuid?.() === 0;

/** Where .ci/run installs. PostgreSQL refuses to run as root, and no other user can read root's home. */
export const POSTGRES_FOLDER = join(
  IS_ROOT ? "/var/cache" : process.env.XDG_CACHE_HOME || join(homedir(), ".cache"),
  "onrecord/postgres",
);

export function findPostgresBin() {
  const conventional = join(POSTGRES_FOLDER, "bin");
  return (
    process.env.ONRECORD_TEST_POSTGRES_BIN || (existsSync(join(conventional, "initdb")) ? conventional : undefined)
  );
}

/** Runs one statement on a connection of its own. */
export async function queryAt(url: string, statement: string, values?: unknown[]) {
  // A lost connection also fails the query.
  const client = new pg.Client({ connectionString: url }).on("error", () => {});
  await client.connect();
  try {
    return (await client.query(statement, values)).rows;
  } finally {
    await client.end();
  }
}

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A throwaway server on loopback. */
export async function startPostgres(bin: string, overrides: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "onrecord-postgres-"));
  const remove = () => rmSync(folder, { recursive: true, force: true });
  const idOfNobody = (flag: string) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  const user = IS_ROOT ? { uid: idOfNobody("-u"), gid: idOfNobody("-g") } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { ...process.env, LC_ALL: "C" } };
  const password = randomUUID();
  writeFileSync(join(folder, "password"), password);

  try {
    const login = ["--username=onrecord", "--pwfile=password", "--auth=scram-sha-256"];
    // A language's collation, so that any query that leans on the database's own order of text fails here.
    const locale = ["--encoding=UTF8", "--locale-provider=icu", "--icu-locale=en-US"];
    await promisify(execFile)(join(bin, "initdb"), ["--pgdata=data", "--no-sync", ...login, ...locale], options);

    const port = await freePort();
    const settings = {
      port,
      listen_addresses: "127.0.0.1",
      unix_socket_directories: "",
      max_connections: 300,
      fsync: "off",
      full_page_writes: "off",
      // Containers often have little shared memory.
      dynamic_shared_memory_type: "mmap",
      ...overrides,
    };
    const flags = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
    const launchServer = () => launch(join(bin, "postgres"), ["-D", "data", ...flags], options);
    let halt = await launchServer();
    return {
      url: `postgres://onrecord:${password}@127.0.0.1:${port}/postgres`,
      /** SIGINT is a fast shutdown, and SIGQUIT as good as a crash. */
      halt: (signal: NodeJS.Signals) => halt(signal),
      async startAgain() {
        halt = await launchServer();
      },
      async stop() {
        await halt("SIGQUIT");
        remove();
      },
    };
  } catch (error) {
    remove();
    throw error;
  }
}

/** Resolves once the server is ready, with a function that ends it. */
async function launch(program: string, args: string[], options: SpawnOptionsWithoutStdio) {
  const server = spawn(program, args, { ...options, stdio: ["ignore", "ignore", "pipe"] });
  const ended = once(server, "exit");
  process.once("exit", () => server.kill("SIGQUIT"));
  await new Promise((resolve, reject) => {
    let log = "";
    server.stderr.on("data", function untilReady(text) {
      log += text;
      if (log.includes("ready to accept connections")) resolve(server.stderr.off("data", untilReady).resume());
    });
    ended.then(() => reject(new Error(`PostgreSQL did not start:\n${log}`)), reject);
  });
  return async (signal: NodeJS.Signals) => {
    server.kill(signal);
    await ended;
  };
}
