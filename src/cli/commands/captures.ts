import { type Command, Option } from "commander";
import type { InputOf, OutputOf } from "../../action/index.ts";
import { captureGet, captureList, importCapture, importMarkdown, importTranscript } from "../../captures/index.ts";
import { OnrecordError } from "../../text/errors.ts";
import { commaList, wholeNumber } from "../arguments.ts";
import { markdownBatches, readImport } from "../read-imports.ts";
import type { Session } from "../session.ts";
import { indent, printable, styled } from "../terminal.ts";

type Imported = OutputOf<typeof importMarkdown>["files"][number] & { source: string; readers?: string[] };
type ImportOptions = Omit<InputOf<typeof importCapture>, "content" | "kind"> & {
  kind?: InputOf<typeof importCapture>["kind"] | "markdown";
  participants?: string[];
};

export function registerCaptureCommands(program: Command, session: Session): void {
  program
    .command("import")
    .description("store a conversation, a note or Markdown files once, without following them")
    .argument("<paths...>", "a file, - for standard input, or Markdown files and folders")
    .addOption(
      new Option("--kind <kind>", "what it is (default: by its extension)").choices([
        "slack",
        "transcript",
        "email",
        "note",
        "markdown",
      ]),
    )
    .option("--source <name>", "where it goes (default: your own private source)")
    .option("--title <title>")
    .option("--date <date>")
    .option("--place <place>", "the channel or meeting")
    .option("--url <url>", "where the original is")
    .option("--tags <tags>", "search terms", commaList)
    .option("--participants <people>", "who was in the meeting; only they and you will see it", commaList)
    .option("--id <id>", "your own id; importing it again replaces the text")
    .option("--sanitize", "drop lines about recruiting and personal life")
    .action((paths: string[], options: ImportOptions) => runImport(session, paths, options));

  const captures = program.command("captures").description("list and read what was imported");
  captures
    .command("list", { isDefault: true })
    .description("list captures, newest first")
    .option("--source <name>")
    .option("-n, --limit <count>", "how many (default: 20)", wholeNumber)
    .option("--offset <count>", "how many to pass over", wholeNumber)
    .action(async (options: InputOf<typeof captureList>) => {
      const listed = await session.run(captureList, options);
      session.print(
        listed,
        (found) => found.captures.map(renderCapture).join("\n\n") || "No captures yet. Run `onrecord import FILE`.",
      );
      if (listed.more) session.notice("There are more. Add --limit or --offset.");
    });
  captures
    .command("show")
    .description("print a capture's stored text")
    .argument("<source>")
    .argument("<path>")
    .action(async (source: string, path: string) => {
      const found = await session.run(captureGet, { source, path, exact: true });
      session.print(found, ({ capture, disposition }) =>
        printable(capture?.text ?? `It is ${disposition}, and cannot be read.`),
      );
    });
}

async function runImport(
  session: Session,
  paths: string[],
  { kind: given, participants, ...options }: ImportOptions,
): Promise<void> {
  const [first = ""] = paths;
  const kind =
    given ??
    (/\.(?:vtt|srt)$/i.test(first) || participants ? "transcript" : /(?:^-|\.txt)$/i.test(first) ? "note" : "markdown");
  const noteFailure = ({ classifier_failure }: { classifier_failure?: string }): void => {
    if (classifier_failure) session.notice(`Screened without a classifier. ${classifier_failure}`);
  };
  if (participants && kind !== "transcript")
    throw new OnrecordError("invalid_input", "Only a transcript has participants. Add --kind transcript.");
  if (kind === "markdown") {
    const { source, sanitize, ...others } = options;
    const [unused] = Object.keys(others);
    if (unused)
      throw new OnrecordError(
        "invalid_input",
        `Markdown files take no --${unused}. Put it in their front matter, or add --kind note.`,
      );
    const files: Imported[] = [];
    for (const batch of await markdownBatches(paths, (message) => session.notice(message))) {
      const receipt = await session.run(importMarkdown, { files: batch, source, sanitize });
      noteFailure(receipt);
      for (const file of receipt.files) files.push({ ...file, source: receipt.source });
    }
    session.print({ files }, () => files.map(renderImported).join("\n"));
    return;
  }
  if (paths.length > 1)
    throw new OnrecordError(
      "invalid_input",
      `Import one ${kind} at a time, or follow their folder with \`onrecord add\`.`,
    );
  const input = { ...options, content: await readImport(first) };
  const receipt = await (kind === "transcript"
    ? session.run(importTranscript, { ...input, participants })
    : session.run(importCapture, { ...input, kind }));
  noteFailure(receipt);
  session.print(receipt, renderImported);
}

function renderImported({ source, path, disposition, held, readers }: Imported): string {
  const reasons = held.map(({ category, lines }) =>
    lines ? `lines ${lines[0]} to ${lines[1]} withheld: ${category}` : category,
  );
  const notes = [...reasons, ...(readers ? [`readers: ${readers.join(", ")}`] : [])];
  const verdict = disposition === "allowed" ? styled("green", "stored") : styled("yellow", disposition);
  return `${verdict}  ${printable(`${source}:${path}${notes.length > 0 ? `  (${notes.join("; ")})` : ""}`)}`;
}

function renderCapture({
  source,
  path,
  title,
  kind,
  date,
  place,
  preview,
}: OutputOf<typeof captureList>["captures"][number]): string {
  const about = [date, place !== title && place].filter(Boolean).join("  ");
  return `${styled("bold", title ?? kind)}  ${styled("dim", about)}  ${styled("cyan", `${source}:${path}`)}\n${indent(printable(preview), 2)}`;
}
