import pg from "pg";
import { OnrecordError, systemCodeOf } from "../../text/errors.ts";

const EXAMPLE = "postgres://USER:PASSWORD@HOST:5432/DATABASE";

/** Where a URL leads, without its password. A URL that is refused is never repeated, since any part may be one. */
export function locationOf(url: string): string {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new OnrecordError(
      "invalid_input",
      `ONRECORD_DATABASE_URL must start with postgres:// or postgresql://, as in ${EXAMPLE}. Unset it to use SQLite.`,
    );
  }
  // An unescaped delimiter in a password would turn the rest of it into the name of a host or database.
  if (/^[^/]+\/\/[^/?#]*[/?#].*@/s.test(url)) throw malformed();
  try {
    // A client connects only when told to. Making one applies the driver's own parsing and its PG* variables.
    const { user, host, port, database } = new pg.Client({ connectionString: url });
    return `postgres://${user ?? ""}@${host.includes(":") ? `[${host}]` : host}:${port}/${database ?? ""}`;
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw malformed();
    throw new OnrecordError(
      "invalid_input",
      `Cannot read a file that ONRECORD_DATABASE_URL names (${systemCodeOf(error)}). Check sslrootcert, sslcert and sslkey.`,
    );
  }
}

function malformed(): OnrecordError {
  return new OnrecordError(
    "invalid_input",
    `ONRECORD_DATABASE_URL is not a valid URL. Write it as ${EXAMPLE}, and percent-encode any of / ? # @ % inside a part.`,
  );
}
