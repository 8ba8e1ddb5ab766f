import { text as readAll } from "node:stream/consumers";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { InputOf, OutputOf } from "../../action/index.ts";
import { settingsUpdate } from "../../admin/index.ts";
import {
  memoryDelete,
  memoryList,
  memoryPending,
  memoryRead,
  memoryRestore,
  memoryReview,
  memorySave,
  memorySync,
} from "../../memory/index.ts";
import { parseCitation } from "../../text/citation.ts";
import { absolutePath, wholeNumber } from "../arguments.ts";
import { renderEntries, renderEntry, renderProposal, renderReceipt, renderStale } from "../memory-output.ts";
import type { Session } from "../session.ts";
import { plural, printable } from "../terminal.ts";

type Quotes = NonNullable<InputOf<typeof memorySave>["evidence"]>;
type Naming = Pick<InputOf<typeof memoryRead>, "tier" | "group" | "id">;

export function registerMemoryCommands(program: Command, session: Session): void {
  const memory = program.command("memory").description("write, read and review what the company knows");
  const tier = (): Option => new Option("--tier <tier>").choices(["private", "team", "company"]);
  const onEntry = (name: string, description: string): Command =>
    memory
      .command(name)
      .description(description)
      .argument("<key>")
      .addOption(tier())
      .option("--group <name>", "for the team tier")
      .option("--id <id>", "when entries share a key");

  memory
    .command("list", { isDefault: true })
    .description("list the entries")
    .option("--text <words>")
    .addOption(tier())
    .option("--stale")
    .option("--deleted")
    .option("-n, --limit <count>", "how many (default: 50)", wholeNumber)
    .option("--offset <count>", "how many to pass over", wholeNumber)
    .action(async (options: InputOf<typeof memoryList>) =>
      session.print(await session.run(memoryList, options), renderEntries),
    );
  onEntry("read", "show an entry with its evidence and history").action(async (key: string, options: Naming) =>
    session.print(await session.run(memoryRead, { ...options, key, deleted: true }), renderEntry),
  );
  onEntry("save", "write an entry, or propose it")
    .argument("<text>", "or - for standard input")
    .option("--title <title>")
    .option("--evidence <source:path=quote>", "an exact quote; may be repeated", quotes)
    .option("--canonical", "copy it to the mirror (see `memory mirror`), and offer it to agents as a resource")
    .option("--no-canonical")
    .option("--reason <text>")
    .option("--amends <proposal>")
    .action(async (key: string, text: string, options: Naming) => {
      const body = text === "-" ? await readAll(process.stdin) : text;
      session.print(await session.run(memorySave, { ...options, key, body }), renderReceipt);
    });
  onEntry("delete", "remove an entry, or propose that")
    .option("--reason <text>")
    .action(async (key: string, options: Naming) =>
      session.print(await session.run(memoryDelete, { ...options, key }), renderReceipt),
    );
  onEntry("restore", "bring back an earlier version")
    .argument("<version>", "its number", wholeNumber)
    .action(async (key: string, version: number, options: Naming) =>
      session.print(await session.run(memoryRestore, { ...options, key, version }), renderReceipt),
    );

  memory
    .command("review")
    .description("go through the proposals and the stale entries; without a terminal, list them")
    .action(async () => {
      if (process.stdin.isTTY && process.stdout.isTTY && !session.json)
        return (await import("../review-queue.ts")).reviewQueue(session);
      session.print(await session.run(memoryPending, { limit: 500 }), ({ proposals, stale }) => {
        const items = [...proposals.map(renderProposal), ...stale.map(renderStale)];
        return items.join("\n\n") || "Nothing awaits review.";
      });
    });
  for (const decision of ["approve", "reject"] as const) {
    memory
      .command(decision)
      .description(decision === "approve" ? "publish a proposal" : "turn proposals down")
      .argument(decision === "approve" ? "<proposal>" : "<proposals...>")
      .option("-m, --comment <text>")
      .action(async (proposal: string | string[], { comment }: { comment?: string }) =>
        session.print(
          await session.run(memoryReview, { proposal, decision, comment }),
          ({ status, proposals }) => `${plural(proposals.length, "proposal")} ${status}.`,
        ),
      );
  }
  memory
    .command("mirror")
    .description("show where canonical entries are copied, or copy them to another folder from now on")
    .argument("[folder]", "such as context/company-brain in a project")
    .action(async (folder: string | undefined) => {
      if (folder) await session.run(settingsUpdate, { mirror_folder: absolutePath(folder) });
      const { canonical } = await session.run(memorySync, {});
      session.print(canonical ?? null, (mirror) =>
        printable(mirror ? mirrorLines(mirror).join("\n") : "There is no mirror. Name a folder."),
      );
    });
  memory
    .command("sync")
    .description("take hand edits in git as proposals, and bring the mirrors up to date")
    .action(async () => {
      const report = await session.run(memorySync, {});
      if (report.refused.length > 0) session.exitCode = 1;
      session.print(report, ({ repository, commits, proposals, refused, canonical }) =>
        printable(
          [
            `${repository}: ${plural(commits, "commit")}, ${plural(proposals.length, "proposal")} from hand edits.`,
            ...refused.map(({ path, reason, kept_as }) => `  ${path}: ${reason} Kept as ${kept_as}.`),
            ...(canonical ? mirrorLines(canonical) : []),
          ].join("\n"),
        ),
      );
    });
}

function mirrorLines({ folder, files, blocked }: NonNullable<OutputOf<typeof memorySync>["canonical"]>): string[] {
  return [
    `${folder}: ${plural(files, "canonical file")}.`,
    ...blocked.map((path) => `  ${path}: another file has that path. Move it away.`),
  ];
}

function quotes(value: string, earlier: Quotes = []): Quotes {
  const [, place = "", quote] = /^([^=]+)=(.+)$/s.exec(value) ?? [];
  const cited = parseCitation(place);
  if (!cited || !quote) throw new InvalidArgumentError('Write it as "source:path=the exact quote".');
  return [...earlier, { source: cited.source, path: cited.path, quote }];
}
