import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { messageOf, OnrecordError, systemCodeOf } from "../../text/errors.ts";
import { SCHEMA_VERSION } from "../migrate.ts";
import {
  type Batch,
  batchSchema,
  endSchema,
  FORMAT_VERSION,
  type Header,
  headerSchema,
  signatureSchema,
} from "./format.ts";

const NOT_GZIP = "incorrect header check";
const NEWLINE = 0x0a;
const CHUNK_BYTES = 2 ** 16;
/** So that some other large archive is not read whole in search of its first line's end. */
const LONGEST_HEADER = 2 ** 20;

export function damaged(file: string, how: string, cause?: unknown): OnrecordError {
  return new OnrecordError(
    "conflict",
    `${file} is damaged (${how}), so nothing was restored. Use another copy of it, or another backup.`,
    { cause },
  );
}

export async function isBackup(file: string): Promise<boolean> {
  return signatureSchema.safeParse(await firstLineOf(file).catch(() => undefined)).success;
}

/** Reads the whole file, and refuses one that this release could not restore. */
export async function checkBackupFile(file: string, signal: AbortSignal): Promise<Header> {
  const first = await firstLineOf(file);
  const signature = signatureSchema.safeParse(first).data;
  if (!signature) {
    throw new OnrecordError(
      "invalid_input",
      `${file} is no Onrecord backup, or its start is damaged. Name a file that \`onrecord backup\` wrote.`,
    );
  }
  const header = headerSchema.safeParse(first).data;
  if (signature.version > FORMAT_VERSION || (header && header.schema > SCHEMA_VERSION)) {
    const release = header ? ` (${header.release})` : "";
    throw new OnrecordError(
      "conflict",
      `${file} was made by a newer Onrecord${release}, so nothing was restored. Upgrade Onrecord to restore it.`,
    );
  }
  if (!header) throw damaged(file, "its header is incomplete");
  // gzip ends with a checksum of all that it holds.
  for await (const _ of chunksOf(file)) signal.throwIfAborted();
  return header;
}

/** Rejects at the end unless the file held every row that it should. */
export async function* readBatches(file: string): AsyncIterable<Batch> {
  let [lines, rows] = [0, 0];
  let promised: number | undefined;
  for await (const line of linesOf(file)) {
    if (++lines === 1) continue;
    const value = parseJson(line);
    promised = endSchema.safeParse(value).data?.rows;
    if (promised !== undefined) continue;
    const batch = batchSchema.safeParse(value).data;
    if (!batch) throw damaged(file, `line ${lines} cannot be read`);
    rows += batch.rows.length;
    yield batch;
  }
  if (promised !== rows) throw damaged(file, "rows are missing");
}

async function firstLineOf(file: string): Promise<unknown> {
  try {
    for await (const line of linesOf(file, LONGEST_HEADER)) return parseJson(line);
  } catch (error) {
    if (!(error instanceof Error && messageOf(error.cause) === NOT_GZIP)) throw error;
  }
  return undefined;
}

/** Node's readline would queue a thousand of these long lines ahead of their reader. */
async function* linesOf(file: string, mostBytes = Infinity): AsyncIterable<string> {
  let pending: Buffer[] = [];
  let bytes = 0;
  for await (let chunk of chunksOf(file)) {
    bytes += chunk.length;
    if (bytes > mostBytes) return;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE)) {
      yield Buffer.concat([...pending, chunk.subarray(0, end)]).toString();
      pending = [];
      chunk = chunk.subarray(end + 1);
    }
    pending.push(chunk);
  }
}

async function* chunksOf(file: string): AsyncIterable<Buffer> {
  try {
    // Either stream's failure reaches this loop through the last.
    yield* pipeline(createReadStream(file), createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
  } catch (error) {
    const code = systemCodeOf(error) ?? messageOf(error);
    if (code.startsWith("Z_"))
      throw damaged(file, code === "Z_BUF_ERROR" ? "it is cut short" : messageOf(error), error);
    throw new OnrecordError("not_found", `Cannot read ${file} (${code}). Check its path and permissions.`, {
      cause: error,
    });
  }
}

function parseJson(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
