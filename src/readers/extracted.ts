import type { Block } from "../text/outline.ts";
import { storable } from "./lines.ts";

const PAGES_NAMED = 10;

/** A file, a member of an archive or an attachment. */
export interface Input {
  path: string;
  size: number;
  /** Where it lies on disk, if it does. */
  file?: string;
  open(): Promise<AsyncIterable<Buffer> | Iterable<Buffer>>;
}

/** A document without lines of its own, before scrubbing. */
export interface Extract {
  format: string;
  blocks: Omit<Block, "lines">[];
  title?: string;
  warnings?: string[];
  isConversation?: boolean;
}

/** `readers` is set when fewer may see it than see its source. */
export type Found = { path: string; readers?: string[] } & (
  | { kind: "extract"; extract: Extract }
  | { kind: "bytes"; bytes: Uint8Array }
  | { kind: "skipped"; reason: string }
);

export type ReadInner = (input: Input) => AsyncIterable<Found>;

export function inMemory(path: string, bytes: Uint8Array): Input {
  return { path, size: bytes.length, open: async () => [Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)] };
}

export async function bytesOf(input: Input): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of await input.open()) chunks.push(chunk);
  return Buffer.concat(chunks);
}

export function plainBlock(kind: Block["kind"], text: string): Omit<Block, "lines"> {
  return { kind, text: text.replace(/\s+/g, " ").trim(), depth: kind === "heading" ? 1 : 0 };
}

export function withoutTextWarnings(unit: "page" | "slide", numbers: number[]): string[] {
  const named = `${numbers.slice(0, PAGES_NAMED).join(", ")}${numbers.length > PAGES_NAMED ? " and more" : ""}`;
  return numbers.length > 0 ? [`no text on ${unit} ${named}; if scanned, run OCR on it`] : [];
}

/** Gives an extract the text that `get_document` shows, scrubs that as a whole, and takes the blocks back out of it. */
export function layOut({ blocks }: Extract, scrub: (text: string) => string): { text: string; blocks: Block[] } {
  const written: string[] = [];
  let locator: string | undefined;
  let locatorAt: number | undefined;
  const placed = blocks
    .filter((block) => block.text.trim())
    .map((block) => {
      if (block.locator && block.locator !== locator)
        locatorAt = written.push(`[${block.locator.replace(/\s+/g, " ")}]`) - 1;
      locator = block.locator;
      const margin = block.kind === "heading" ? `${"#".repeat(block.depth)} ` : block.kind === "item" ? "- " : "";
      const first = written.length;
      for (const line of (margin + storable(block.text)).split(/\r\n?|\n/)) written.push(line);
      return { block, margin, first, end: written.length, locatorAt: locator ? locatorAt : undefined };
    });
  const text = scrub(written.join("\n"));
  const lines = text.split("\n");
  const safe = placed.map(({ block, margin, first, end, locatorAt }): Block => {
    const shown = lines.slice(first, end).join("\n");
    return {
      ...block,
      lines: [first + 1, end],
      text: shown.startsWith(margin) ? shown.slice(margin.length) : shown,
      locator: locatorAt === undefined ? undefined : lines[locatorAt]?.slice(1, -1),
    };
  });
  return { text, blocks: safe.filter((block) => block.text.trim()) };
}
