import { loadSanitizer, RELEASABLE, type Screen, type Verdict } from "../privacy/index.ts";
import type { Capture } from "../text/capture.ts";
import { OnrecordError } from "../text/errors.ts";
import { hashText } from "../text/hash.ts";
import type { LineRange, Outline } from "../text/outline.ts";
import { displayTitle } from "../text/passage-text.ts";
import { type Hold, type Sealed, standingVerdict } from "./holds.ts";
import { readCapture } from "./read-capture.ts";
import type { SafeText } from "./read-file.ts";
import { sectionsOf, withhold } from "./sections.ts";

/** The privacy screen as the settings have it for one import. */
export interface Screening {
  screen: Screen;
  sanitizes: boolean;
  seal(capture: Capture): Promise<Sealed>;
}

/** Only this can be prepared for storing, so that no path can leave the screen out. */
export interface ScreenedText extends SafeText {
  isScreened: true;
}

export interface Held {
  verdict: Verdict;
  fingerprint: string;
  /** Undefined when it is the whole document. */
  lines?: LineRange;
  /** Those lines, to look for in the versions that are stored already. */
  written?: string[];
}

export interface Screened {
  /** Undefined when the whole document is held. */
  allowed: ScreenedText | undefined;
  held: Held[];
  /** The fingerprints of released text that the document still has. */
  released: string[];
}

/** A conversation is held whole, and a curated document by section. `inherited` holds it whole without a look. */
export async function screenDocument(
  read: SafeText,
  { screen, sanitizes }: Screening,
  earlier: readonly Hold[],
  signal: AbortSignal,
  inherited?: Verdict,
): Promise<Screened> {
  const kind = read.isConversation || read.capture?.kind === "note" ? "message" : "page";
  const released: string[] = [];
  const judge = async (
    paragraphs: string[],
    as: typeof kind = kind,
    waived: Verdict["categories"] | [] = [],
  ): Promise<Omit<Held, "lines"> | undefined> => {
    const text = paragraphs.join("\n");
    const fingerprint = (): string => hashText(text.replace(/\s+/g, " "));
    const hold = earlier.length > 0 ? earlier.find(withFingerprint(fingerprint())) : undefined;
    const isReleased = hold?.disposition === "allowed";
    const verdict =
      inherited ??
      (hold && standingVerdict(hold)) ??
      (await screen.judge({ paragraphs, kind: as, waived: isReleased ? [...waived, ...RELEASABLE] : waived }, signal));
    if (isReleased && !verdict) released.push(hold.fingerprint);
    return verdict && { verdict, fingerprint: fingerprint() };
  };
  const holdWhole = (held: Held[]): Screened => ({
    allowed: undefined,
    held: held.map((part) => ({ ...part, lines: undefined })),
    released,
  });

  let safe = read;
  if (sanitizes && read.capture?.sanitize) {
    // Cutting the telling line out of a personnel matter must not let the rest of it through.
    const held = read.isConversation && (await judge(allOf(read, await read.outline()), kind, ["recruiting"]));
    if (held) return holdWhole([held]);
    const { sanitize, isOffTopic } = await loadSanitizer();
    const { title, place, tags } = read.capture;
    const onTopic = (words: string | undefined): string | undefined =>
      words && !isOffTopic(words) ? words : undefined;
    safe = await readCapture(read.path, sanitize(read.text), {
      ...read.capture,
      title: onTopic(title),
      place: onTopic(place),
      tags: tags.filter(onTopic),
    });
  }

  const outline = await safe.outline();
  const whole =
    safe.isConversation || inherited ? await judge(allOf(safe, outline)) : await judge(labelsOf(safe, outline), "page");
  if (whole) return holdWhole([whole]);
  const allowed: ScreenedText = { ...safe, isScreened: true, outline: async () => outline };
  if (safe.isConversation) return { allowed, held: [], released };

  const lines = safe.text.split("\n");
  const held: (Held & { lines: LineRange })[] = [];
  let heldHeading: { depth: number; lines: LineRange } | undefined;
  for (const { heading, paragraphs, lines: range } of sectionsOf(lines, outline.blocks)) {
    if (heldHeading && (heading?.depth ?? Infinity) > heldHeading.depth) {
      heldHeading.lines[1] = range[1];
      continue;
    }
    const found = await judge(paragraphs);
    if (found) held.push({ ...found, lines: range, written: lines.slice(range[0] - 1, range[1]) });
    // A heading that is itself the matter takes its subsections with it.
    const isMatter = found && heading && (await screen.judge({ paragraphs: [heading.text], kind: "page" }, signal));
    heldHeading = isMatter ? { depth: heading.depth, lines: range } : undefined;
  }
  if (held.length === 0) return { allowed, held, released };
  const rest = withhold(
    lines,
    outline,
    held.map((part) => part.lines),
  );
  if (rest.outline.blocks.every((block) => block.kind === "heading" || block.kind === "field")) return holdWhole(held);
  const hash = hashText(safe.capture ? JSON.stringify([rest.text, safe.capture]) : rest.text);
  return { allowed: { ...allowed, text: rest.text, hash, outline: async () => rest.outline }, held, released };
}

export async function refuseSensitive(markdown: string, screening: Screening, signal: AbortSignal): Promise<void> {
  const read = await readCapture("draft.md", markdown, { kind: "markdown", tags: [], metadata: {}, sanitize: false });
  const [held] = (await screenDocument(read, screening, [], signal)).held;
  if (!held) return;
  const where = held.lines ? `lines ${held.lines[0]} to ${held.lines[1]}` : "this text";
  throw new OnrecordError(
    "invalid_input",
    `The privacy screen holds ${where} (${held.verdict.categories.join(", ")}), so nothing was saved. Leave out what is confidential or about a person.`,
  );
}

function withFingerprint(fingerprint: string): (hold: Hold) => boolean {
  return (hold) => hold.fingerprint === fingerprint;
}

function allOf(safe: SafeText, outline: Outline): string[] {
  const body = sectionsOf(safe.text.split("\n"), outline.blocks).flatMap(({ paragraphs }) => paragraphs);
  return [...new Set([...labelsOf(safe, outline), ...body])];
}

/** What is stored beside a document's text, and shown with every part of it. */
function labelsOf({ path, capture, place, isConversation }: SafeText, { title, keywords }: Outline): string[] {
  const name = displayTitle({ title: null, path }).replaceAll("_", " ");
  const isNamed = !isConversation && (!capture || capture.kind === "markdown");
  return [isNamed ? name : "", title, place, keywords.join(", "), ...fieldsOf(capture?.metadata, "")].flatMap(
    (label) => label || [],
  );
}

function fieldsOf(value: unknown, name: string): string[] {
  if (typeof value !== "object") return value === undefined ? [] : [`${name}: ${String(value)}`];
  return Object.entries(value ?? {}).flatMap(([key, item]) =>
    fieldsOf(item, Array.isArray(value) ? name : `${name} ${key}`.trim()),
  );
}
