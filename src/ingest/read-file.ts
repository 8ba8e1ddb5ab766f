import type { SourceItem } from "../connectors/index.ts";
import { loadConversationScrubber, scrubSecrets } from "../privacy/index.ts";
import {
  decodeText,
  describe,
  type Found,
  generatedKindOf,
  type IsolatedReader,
  layOut,
  packedFormatOf,
  readerFor,
  unsupportedReason,
} from "../readers/index.ts";
import type { CaptureDetails } from "../text/capture.ts";
import { messageOf, OnrecordError } from "../text/errors.ts";
import { hashText } from "../text/hash.ts";
import type { Outline } from "../text/outline.ts";
import { readCapture } from "./read-capture.ts";

/** Nothing past this point sees unscrubbed text. */
export interface SafeText {
  path: string;
  readers?: string[];
  format: string;
  isConversation: boolean;
  text: string;
  /** Of the scrubbed text: a hash of the file itself would let a weak password be guessed. */
  hash: string;
  outline(): Promise<Outline>;
  place?: string;
  capture?: CaptureDetails;
}

export interface Unread {
  path: string;
  readers?: string[];
  reason: string;
}

/** The documents in one file, and the parts of it that cannot be read. */
export async function* readFile(item: SourceItem, isolated: IsolatedReader): AsyncIterable<SafeText | Unread> {
  const { path, capture } = item;
  if (capture) {
    yield await readCapture(path, Buffer.from(await item.read()).toString(), capture);
    return;
  }
  if (!packedFormatOf(path)) {
    yield await readText(path, () => item.read()).catch((error: unknown) => ({ path, reason: messageOf(error) }));
    return;
  }
  for await (const found of isolated.unpack(path, item.file ?? (await item.read()))) {
    const read = await makeSafe(found).catch((error: unknown) => ({ path: found.path, reason: messageOf(error) }));
    yield { ...read, readers: found.readers };
  }
}

/** Reads a format that has lines of its own. */
export async function readText(path: string, read: () => Promise<Uint8Array>): Promise<SafeText> {
  refuseSecretName(path);
  const generated = generatedKindOf(path);
  const reader = readerFor(path);
  if (generated || !reader) throw new OnrecordError("invalid_input", generated ?? unsupportedReason(path));
  const decoded = await decodeText(await read());
  const scrub = reader.isConversation ? await loadConversationScrubber() : scrubSecrets;
  const text = scrub((await reader.conceal?.(decoded)) ?? decoded);
  const outline = async (): Promise<Outline> => {
    const whole = await reader.outline(text);
    if (!reader.hasEscapes) return whole;
    for (const block of whole.blocks) block.text = scrubSecrets(block.text);
    return { ...whole, title: whole.title && scrubSecrets(whole.title), keywords: whole.keywords.map(scrubSecrets) };
  };
  return {
    path,
    format: reader.format,
    isConversation: reader.isConversation ?? false,
    text,
    hash: hashText(text),
    outline,
  };
}

async function makeSafe(found: Found): Promise<SafeText | Unread> {
  if (found.kind === "skipped") return found;
  if (found.kind === "bytes") return readText(found.path, async () => found.bytes);
  refuseSecretName(found.path);
  const { format, title, isConversation = false, warnings = [] } = found.extract;
  const scrub = isConversation ? await loadConversationScrubber() : scrubSecrets;
  const { text, blocks } = layOut(found.extract, scrub);
  const outline = async (): Promise<Outline> => {
    const described = describe(blocks, title ? [{ name: "title", values: [scrub(title.replaceAll("\0", ""))] }] : []);
    return { ...described, warnings: [...warnings, ...(described.warnings ?? [])] };
  };
  const place = format === "slack" ? blocks[0]?.text : undefined;
  return { path: found.path, format, isConversation, place, text, hash: hashText(text), outline };
}

function refuseSecretName(path: string): void {
  if (scrubSecrets(path) !== path)
    throw new OnrecordError("invalid_input", "its name holds what looks like a secret; rename it");
}
