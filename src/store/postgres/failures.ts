import type { DatabaseConnection, Driver } from "kysely";
import { messageOf, OnrecordError, systemCodeOf } from "../../text/errors.ts";

/** admin_shutdown, crash_shutdown, cannot_connect_now, the connection_exception class, and the socket's own. */
const LOST = /^(57P0[123]|080\d\d|ECONNRESET|EPIPE|ETIMEDOUT)$/;
/** The driver gives these no code. */
const LOST_MESSAGE = /^(Connection terminated|Client has encountered a connection error)/;

const NO_ROOM = "is out of disk space. What was stored before is kept. Free some space there, then try again.";
const READ_ONLY = "is read-only. Point ONRECORD_DATABASE_URL at the primary server, or make the database writable.";
const DAMAGED =
  "is damaged. If `onrecord doctor --rebuild` cannot mend it, restore a backup into a new database with `onrecord restore`.";
const STATES: Readonly<Record<string, string>> = { 53100: NO_ROOM, 25006: READ_ONLY, XX001: DAMAGED, XX002: DAMAGED };

/** Makes every query on these connections fail with the cause and the next step, where the fault is the server's. */
export function explainingFaults(driver: Driver, location: string): Driver {
  const explained = new WeakSet<DatabaseConnection>();
  const acquire = driver.acquireConnection.bind(driver);
  driver.acquireConnection = async () => {
    const connection = await acquire();
    if (explained.has(connection)) return connection;
    explained.add(connection);
    const execute = connection.executeQuery.bind(connection);
    connection.executeQuery = <Row>(query: Parameters<typeof execute>[0]) =>
      execute<Row>(query).catch((error: unknown) => {
        throw explainFault(error, location) ?? error;
      });
    return connection;
  };
  return driver;
}

function explainFault(error: unknown, location: string): OnrecordError | undefined {
  const code = systemCodeOf(error) ?? "";
  const state = STATES[code];
  if (state) return new OnrecordError("unavailable", `${location} ${state}`, { cause: error });
  if (!LOST.test(code) && !LOST_MESSAGE.test(messageOf(error))) return undefined;
  return new OnrecordError(
    "unavailable",
    `Lost the connection to ${location}, which may be restarting. A change in flight is stored whole or not at all. Try again once it is back.`,
    { cause: error },
  );
}
