import { z } from "zod";
import { actingFor } from "../access/index.ts";
import { type CallContext, defineAction } from "../action/index.ts";
import { scrubSecrets } from "../privacy/index.ts";
import type { Capture, CaptureDetails } from "../text/capture.ts";
import { parseDate } from "../text/dates.ts";
import { OnrecordError } from "../text/errors.ts";
import { hashText } from "../text/hash.ts";
import { destinationOf } from "./destination.ts";
import {
  aboutFields,
  contentField,
  destinationFields,
  importedSchema,
  LONGEST_CAPTURE,
  participantSchema,
  receiptFields,
  receiptSchema,
} from "./fields.ts";
import { displayNameOf, participantsIn, readersAmong } from "./participants.ts";
import type { CaptureServices } from "./services.ts";

export const BATCH = { files: 100, characters: 2_000_000 };

type Destination = z.infer<z.ZodObject<typeof destinationFields>>;
type About = z.infer<z.ZodObject<typeof aboutFields>>;

export const importCapture = defineAction({
  name: "import_capture",
  title: "Import a capture",
  description:
    "Store a chat thread, transcript, email or note so that it can be found. Personnel matters are held back, and secrets cut out.",
  role: "writer",
  effect: "write",
  everyday: true,
  audited: ["kind"],
  input: z.strictObject({
    kind: z.enum(["slack", "transcript", "email", "note"]),
    content: contentField,
    ...aboutFields,
    ...destinationFields,
  }),
  output: receiptSchema,
  async handler({ kind, content, ...input }, context, services: CaptureServices) {
    const readers = await readersAmong(participantsIn(input.metadata ?? {}), context.caller, services.directory);
    return importOne(kind, content, readers, input, context, services);
  },
});

export const importTranscript = defineAction({
  name: "import_transcript",
  title: "Import a transcript",
  description:
    "Store a meeting's transcript, as text, WebVTT, SubRip or segments. Only its participants and you can see it, unless audience is source.",
  role: "writer",
  effect: "write",
  audited: ["audience"],
  input: z.strictObject({
    content: contentField.optional(),
    segments: z
      .array(z.object({ speaker: z.string().max(200).nullish(), text: z.string() }))
      .max(50_000)
      .optional(),
    participants: z
      .array(participantSchema)
      .max(1000)
      .default([])
      .describe("Addresses, principals' names or {name, email}"),
    audience: z
      .enum(["participants", "source"])
      .default("participants")
      .describe("With no participants, the source's audience applies"),
    ...aboutFields,
    ...destinationFields,
  }),
  output: receiptSchema,
  async handler({ content, segments = [], participants, audience, ...input }, context, services: CaptureServices) {
    const turns = segments
      .filter(({ text }) => text.trim())
      .map(({ speaker, text }) => `${speaker ? `${speaker}: ` : ""}${text}`.replace(/\s+/g, " "));
    const said = content ?? turns.join("\n");
    if (!said || (content && turns.length > 0))
      throw new OnrecordError("invalid_input", "Give the transcript once: as content, or as segments.");
    if (said.length > LONGEST_CAPTURE)
      throw new OnrecordError("too_large", `The segments are over ${LONGEST_CAPTURE} characters. Send them in parts.`);
    const present = [...participants, ...participantsIn(input.metadata ?? {})];
    const names = [...new Set(present.map(displayNameOf).filter(Boolean))];
    // Last, so that the transcript keeps its line numbers. Captions name their own speakers.
    const text =
      names.length > 0 && !said.includes(" --> ") ? `${said.trimEnd()}\n\nParticipants: ${names.join(", ")}` : said;
    const readers = audience === "source" ? undefined : await readersAmong(present, context.caller, services.directory);
    return importOne("transcript", text, readers, { ...input, place: input.place ?? input.title }, context, services);
  },
});

const markdownPath = z
  .string()
  .max(500)
  .overwrite((path) =>
    path
      .normalize("NFC")
      .replaceAll("\\", "/")
      .replace(/^(?:\.\/)+/, ""),
  )
  .refine((path) => /\.(?:md|markdown)$/i.test(path), "a Markdown file's name ends in .md or .markdown")
  .refine((path) => !/\p{Cc}|(?:^|\/)\.{0,2}\//u.test(path), "give a relative path, without .. or control characters")
  .refine((path) => scrubSecrets(path) === path, "the name holds what looks like a secret; rename it");

export const importMarkdown = defineAction({
  name: "import_markdown",
  title: "Import Markdown files",
  description: `Store up to ${BATCH.files} Markdown files. A path that was imported before is replaced, and the others stay.`,
  role: "writer",
  effect: "write",
  input: z.strictObject({
    files: z
      .array(z.strictObject({ path: markdownPath, content: contentField }))
      .min(1)
      .max(BATCH.files, `at most ${BATCH.files} files; send the rest in another batch`)
      .refine(
        (files) => new Set(files.map(({ path }) => path)).size === files.length,
        "two files have the same path; rename one",
      ),
    ...destinationFields,
  }),
  output: z.object({ ...receiptFields, files: z.array(importedSchema) }),
  async handler({ files, ...destination }, context, services: CaptureServices) {
    if (files.reduce((sum, { content }) => sum + content.length, 0) > BATCH.characters) {
      throw new OnrecordError(
        "too_large",
        `The files are over ${BATCH.characters} characters in all. Send them in smaller batches.`,
      );
    }
    const details: CaptureDetails = { kind: "markdown", tags: [], metadata: {}, sanitize: false };
    return push(
      files.map((file) => ({ ...file, details })),
      destination,
      context,
      services,
    );
  },
});

async function importOne(
  kind: CaptureDetails["kind"],
  content: string,
  readers: string[] | undefined,
  { id, title, date, place, url, tags = [], metadata = {}, ...destination }: About & Destination,
  context: CallContext,
  services: CaptureServices,
): Promise<z.input<typeof receiptSchema>> {
  const day = date && parseDate(date);
  // A path is kept even when its text is held, so it says nothing. Each importer has their own, and replaces nobody else's.
  const identity =
    id ?? [title, day, place, url, content.replace(/\r\n?/g, "\n").trim()].map((part) => scrubSecrets(part ?? ""));
  const path = `${kind}/${hashText(JSON.stringify([actingFor(context.caller), identity]))}`;
  const details = { kind, title, date: day, place, tags, metadata, readers, sanitize: false };
  const { files, ...receipt } = await push([{ path, content, url, details }], destination, context, services);
  const [imported] = files;
  if (!imported) throw new Error("An import gave no receipt.");
  context.note({ disposition: imported.disposition });
  return { ...imported, ...receipt, readers };
}

async function push(
  captures: readonly Capture[],
  destination: Destination,
  context: CallContext,
  { ingest, quarantine }: CaptureServices,
): Promise<z.input<z.ZodObject<typeof receiptFields>> & { files: z.input<typeof importedSchema>[] }> {
  const source = await destinationOf(destination.source, context, ingest);
  context.note({ source: source.name });
  const sanitize = source.sanitize || destination.sanitize === true;
  await quarantine.expire();
  const outcome = await ingest.push(
    source,
    captures.map((capture) => ({ ...capture, details: { ...capture.details, sanitize } })),
    context,
  );
  const [skipped] = outcome.skipped;
  if (skipped)
    throw new OnrecordError(
      "invalid_input",
      `${skipped.path} was not stored: ${skipped.reason}. Any other files were.`,
    );
  if (outcome.added.length + outcome.updated.length > 0) await ingest.embed(source, context);

  const holds = await quarantine.holding(
    source,
    captures.map(({ path }) => path),
  );
  const files = captures.map(({ path }) => {
    const own = holds.filter((hold) => hold.path === path);
    return {
      path,
      disposition: own.find(({ first_line }) => first_line === null)?.disposition ?? ("allowed" as const),
      held: own.map(({ category, first_line, last_line }) => ({
        category,
        lines: first_line && last_line ? [first_line, last_line] : undefined,
      })),
    };
  });
  return { source: source.name, classifier_failure: outcome.classifierFailure, files };
}
