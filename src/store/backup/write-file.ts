import { randomUUID } from "node:crypto";
import { lstat, open } from "node:fs/promises";
import { dirname } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { constants, createGzip } from "node:zlib";
import { putInPlace } from "../../disk/index.ts";
import { messageOf, OnrecordError, systemCodeOf } from "../../text/errors.ts";
import type { Cell } from "../bulk.ts";
import type { Batch, Header } from "./format.ts";
import { isBackup } from "./read-file.ts";

/** Replaces an earlier backup once the new one is whole, and never any other file. */
export async function writeBackupFile(file: string, header: Header, batches: AsyncIterable<Batch>): Promise<void> {
  const existing = await lstat(file).catch(() => undefined);
  if (existing && !(existing.isFile() && (existing.size === 0 || (await isBackup(file))))) {
    throw new OnrecordError(
      "conflict",
      `${file} exists and is no Onrecord backup, so it was left alone. Name a new file.`,
    );
  }
  const draft = `${file}.${randomUUID().slice(0, 8)}.partial`;
  const lines = Readable.from(linesOf(header, batches), { objectMode: false });
  try {
    await putInPlace(file, draft, async () => {
      // Opened first, or an early failure could leave a file that was created after the clean-up.
      const output = await open(draft, "wx", 0o600);
      await pipeline(lines, createGzip({ level: constants.Z_BEST_SPEED }), output.createWriteStream());
    });
  } catch (error) {
    throw error instanceof Error && "syscall" in error ? cannotWrite(file, error) : error;
  } finally {
    // The batches hold a cursor, which must be let go before its database is.
    if (!lines.closed) await new Promise((resolve) => lines.destroy().once("close", resolve));
  }
}

async function* linesOf(header: Header, batches: AsyncIterable<Batch>): AsyncIterable<string> {
  const line = (value: object): string => `${JSON.stringify(value)}\n`;
  const asJson = (cell: Cell): unknown => (Buffer.isBuffer(cell) ? { base64: cell.toString("base64") } : cell);
  yield line(header);
  let rows = 0;
  for await (const batch of batches) {
    rows += batch.rows.length;
    yield line({ ...batch, rows: batch.rows.map((row) => row.map(asJson)) });
  }
  yield line({ end: true, rows });
}

function cannotWrite(file: string, error: Error): OnrecordError {
  const code = systemCodeOf(error) ?? messageOf(error);
  const advice = /^(ENOSPC|EDQUOT|EFBIG)$/.test(code)
    ? `The disk that holds ${dirname(file)} is full. Free some space, or name a file on another disk.`
    : "Name a file in a folder that exists and that you can write to.";
  return new OnrecordError("unavailable", `Cannot write ${file} (${code}), so no backup was made. ${advice}`, {
    cause: error,
  });
}
