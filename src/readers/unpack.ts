import { messageOf, OnrecordError, systemCodeOf } from "../text/errors.ts";
import { bytesOf, type Extract, type Found, type Input, type ReadInner } from "./extracted.ts";
import { generatedKindOf, packedFormatOf, unsupportedReason } from "./file-kinds.ts";
import { LIMITS, longPathReason, refuseLarger } from "./limits.ts";
import { readerFor } from "./reader-for.ts";
import { refusal } from "./refusal.ts";

export interface Unpacking {
  /** A private folder for archives too large to hold in memory. */
  scratch: string;
  /** Called before a parser starts on a document. It may refuse by rejecting. */
  announce(path: string): Promise<void>;
}

const EXTRACTORS: Record<"pdf" | "docx" | "pptx" | "xlsx", (bytes: Buffer) => Promise<Extract>> = {
  pdf: async (bytes) => (await import("./pdf/read-pdf.ts")).readPdf(bytes),
  docx: async (bytes) => (await import("./office/read-docx.ts")).readDocx(bytes),
  pptx: async (bytes) => (await import("./office/read-pptx.ts")).readPptx(bytes),
  xlsx: async (bytes) => (await import("./office/read-xlsx.ts")).readXlsx(bytes),
};

/** Everything that an input holds. What cannot be read is found too, as skipped. */
export async function* unpack(input: Input, unpacking: Unpacking): AsyncIterable<Found> {
  for await (const found of contentsOf(input, unpacking, 0)) {
    const reason = longPathReason(found.path);
    yield reason ? { kind: "skipped", path: found.path, readers: found.readers, reason } : found;
  }
}

async function* contentsOf(input: Input, unpacking: Unpacking, depth: number): AsyncIterable<Found> {
  const { path, size } = input;
  const inner: ReadInner = (member) => contentsOf(member, unpacking, depth + 1);
  const format = packedFormatOf(path);
  try {
    if (depth > LIMITS.nesting) throw refusal(`nested more than ${LIMITS.nesting} deep; unpack it first`);
    if (!format) {
      const reason = generatedKindOf(path) ?? (readerFor(path) ? undefined : unsupportedReason(path));
      if (reason) throw refusal(reason);
      refuseLarger(size, LIMITS.textBytes);
      yield { kind: "bytes", path, bytes: await bytesOf(input) };
      return;
    }
    refuseLarger(size, format === "zip" || format === "mbox" ? LIMITS.collectionBytes : LIMITS.documentBytes);
    await unpacking.announce(path);
    if (format === "zip") yield* (await import("./archive/read-zip.ts")).readZip(input, inner, unpacking.scratch);
    else if (format === "mbox") yield* (await import("./mail/read-mbox.ts")).readMbox(input, inner);
    else if (format === "email") yield* (await import("./mail/read-email.ts")).readEmail(input, inner);
    else yield { kind: "extract", path, extract: await EXTRACTORS[format](await bytesOf(input)) };
  } catch (error) {
    yield { kind: "skipped", path, reason: reasonOf(error) };
  }
}

function reasonOf(error: unknown): string {
  if (error instanceof OnrecordError) return error.message;
  if (/^E(?:ACCES|PERM)$/.test(systemCodeOf(error) ?? "")) return "cannot be read: permission denied";
  return `damaged or not what its extension says (${messageOf(error).slice(0, 120)}); save or export it again`;
}
