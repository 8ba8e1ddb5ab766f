import { setTimeout as sleep } from "node:timers/promises";
import {
  CompiledQuery,
  type Driver,
  Kysely,
  PostgresDialect,
  type PostgresDialectConfig,
  type QueryCompiler,
} from "kysely";
import pg from "pg";
import { messageOf, OnrecordError, systemCodeOf } from "../../text/errors.ts";
import type { Db, Schema } from "../schema.ts";
import { explainingFaults } from "./failures.ts";
import { PortableQueryCompiler } from "./query-compiler.ts";

const READ_CONNECTIONS = 8;
const WRITE_CONNECTIONS = 4;
const CONNECT_PATIENCE_MS = 10_000;
const MOST_ATTEMPTS = 10;
/** serialization_failure and deadlock_detected. */
const CONFLICT_CODES = new Set(["40001", "40P01"]);

// Compiling a query takes longer than any of ours runs, and a frozen process must not keep its locks for ever.
const SESSION_SETTINGS =
  "select set_config('jit', 'off', false), set_config('idle_in_transaction_session_timeout', '60s', false)";

const ADVICE: Readonly<Record<string, string>> = {
  "28P01": "Check the user and password in ONRECORD_DATABASE_URL.",
  "28000": "Check the user in ONRECORD_DATABASE_URL, and that the server admits it from this host.",
  "3D000": "Create the database, or correct its name in ONRECORD_DATABASE_URL.",
  "57P03": "Try again once it is back.",
  "53100": "Free some space on the server's disk, then try again.",
  "53300": "Raise the server's max_connections, or run fewer servers and workers.",
};

export interface Connections {
  reader: Db;
  writer: Db;
}

/** Reads have their own pool, so that transactions waiting for a lock cannot starve them. */
export function connect(url: string, location: string): Connections {
  return { reader: openPool(url, location, READ_CONNECTIONS), writer: openPool(url, location, WRITE_CONNECTIONS) };
}

export async function retryOnConflict<T>(attempt: () => Promise<T>): Promise<T> {
  for (let count = 1; ; count++) {
    try {
      return await attempt();
    } catch (error) {
      if (!CONFLICT_CODES.has(systemCodeOf(error) ?? "")) throw error;
      if (count === MOST_ATTEMPTS) {
        throw new OnrecordError("unavailable", "This change kept colliding with others. Try again.", { cause: error });
      }
      await sleep(Math.random() * 2 ** count);
    }
  }
}

class PortableDialect extends PostgresDialect {
  readonly #location: string;

  constructor(location: string, config: PostgresDialectConfig) {
    super(config);
    this.#location = location;
  }

  override createDriver(): Driver {
    return explainingFaults(super.createDriver(), this.#location);
  }

  override createQueryCompiler(): QueryCompiler {
    return new PortableQueryCompiler();
  }
}

function openPool(url: string, location: string, max: number): Db {
  class Client extends pg.Client {
    constructor() {
      // Given to the pool, the timeout would also fail callers who are only waiting their turn.
      super({
        connectionString: url,
        connectionTimeoutMillis: CONNECT_PATIENCE_MS,
        fallback_application_name: "onrecord",
        keepAlive: true,
        keepAliveInitialDelayMillis: 30_000,
        types: numbersAsInSqlite(),
      });
      this.on("error", ignoreLostConnection);
    }

    /** When the driver itself gives up on a login it leaves the socket open, which keeps the process from ending. */
    override connect(): Promise<pg.Client>;
    override connect(callback: (error: unknown) => void): void;
    override connect(callback?: (error: unknown) => void): Promise<pg.Client> | undefined {
      const connected = super.connect();
      connected.catch(() => this.connection.stream.destroy());
      if (!callback) return connected;
      connected.then(() => callback(undefined), callback);
    }
  }
  const pool = new pg.Pool({ Client, max }).on("error", ignoreLostConnection);
  const connectOrExplain = (): Promise<pg.PoolClient> =>
    pool.connect().catch((error: unknown) => {
      throw cannotConnect(location, error);
    });
  return new Kysely<Schema>({
    dialect: new PortableDialect(location, {
      pool: { connect: connectOrExplain, end: () => pool.end() },
      async onCreateConnection(connection) {
        await connection.executeQuery(CompiledQuery.raw(SESSION_SETTINGS));
      },
    }),
  });
}

/** Unheard, the event would end the process. The pool drops the connection, and a query that needed it fails. */
function ignoreLostConnection(): void {}

function numbersAsInSqlite(): pg.CustomTypesConfig {
  const { INT8, NUMERIC, BOOL } = pg.types.builtins;
  const types = new pg.TypeOverrides();
  types.setTypeParser(INT8, Number);
  types.setTypeParser(NUMERIC, Number);
  types.setTypeParser(BOOL, (text: string) => Number(text === "t"));
  return types;
}

function cannotConnect(location: string, error: unknown): OnrecordError {
  const code = systemCodeOf(error) ?? "";
  // A host with several addresses fails with a code and no message.
  const reason = messageOf(error) || code;
  const advice =
    ADVICE[reason.startsWith("SASL") ? "28P01" : code] ??
    "Check that the server is running and that ONRECORD_DATABASE_URL leads to it.";
  return new OnrecordError("unavailable", `Cannot connect to ${location}: ${reason}. ${advice}`, { cause: error });
}
