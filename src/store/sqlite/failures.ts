import { dirname } from "node:path";
import { messageOf, OnrecordError, systemCodeOf } from "../../text/errors.ts";

const NO_ROOM = /^(SQLITE_FULL|SQLITE_IOERR_(WRITE|SHMSIZE|SHMOPEN|FSYNC|TRUNCATE)|ENOSPC|EDQUOT|EFBIG)$/;
const READ_ONLY = /^(SQLITE_(READONLY|CANTOPEN|PERM).*|EROFS|EACCES|EPERM)$/;
const DAMAGED = /^SQLITE_(CORRUPT|NOTADB)/;

/** The machine's faults, in words that name the next step. Undefined for any other error. */
export function explainFault(error: unknown, file: string): OnrecordError | undefined {
  const code = systemCodeOf(error) ?? "";
  const unavailable = (message: string): OnrecordError => new OnrecordError("unavailable", message, { cause: error });
  if (NO_ROOM.test(code)) {
    // SQLite reports a quota, a size limit and a failing disk alike.
    const state = code.startsWith("SQLITE_IOERR") ? `is full or failing (${code})` : "is full";
    return unavailable(
      `The disk that holds ${dirname(file)} ${state}. What was stored before is kept. Free some space there, then try again.`,
    );
  }
  if (READ_ONLY.test(code)) {
    return unavailable(
      `Cannot write to the brain at ${file} (${messageOf(error)}). Even a search needs to. Make it and its folder writable, or set ONRECORD_HOME to a writable copy of that folder.`,
    );
  }
  if (DAMAGED.test(code)) {
    return unavailable(
      `${file} is damaged, or is no Onrecord database (${messageOf(error)}). If \`onrecord doctor --rebuild\` cannot mend it, try \`onrecord backup NEW_FILE\`, which reads no index. Then set ONRECORD_HOME to a new folder and run \`onrecord restore\` on that file, or else on an earlier backup.`,
    );
  }
  // The first has no code. The second is a binary made for another version of Node.
  if (messageOf(error).startsWith("Could not locate the bindings file") || code === "ERR_DLOPEN_FAILED") {
    return unavailable(
      `The SQLite driver has no binary for Node ${process.versions.node}: its install script did not run, or Node has changed since. Run \`npm rebuild better-sqlite3\` where Onrecord is installed, or install it again with --allow-scripts=better-sqlite3.`,
    );
  }
  return undefined;
}
