import { type Command, Option } from "commander";
import type { InputOf, OutputOf } from "../../action/index.ts";
import { quarantineList, quarantineReview, resanitize } from "../../captures/index.ts";
import { wholeNumber } from "../arguments.ts";
import type { Session } from "../session.ts";
import { plural, printable, shortTime, table } from "../terminal.ts";

export function registerQuarantineCommands(program: Command, session: Session): void {
  const quarantine = program.command("quarantine").description("review what the privacy screen holds");
  quarantine
    .command("list", { isDefault: true })
    .description("list the holds, without their text")
    .option("--source <name>")
    .addOption(
      new Option("--disposition <which>", "(default: quarantined)").choices(["quarantined", "suppressed", "allowed"]),
    )
    .option("-n, --limit <count>", "how many (default: 50)", wholeNumber)
    .option("--offset <count>", "how many to pass over", wholeNumber)
    .action(async (options: InputOf<typeof quarantineList>) => {
      const listed = await session.run(quarantineList, options);
      session.print(listed, renderHolds);
      if (listed.more) session.notice("There are more. Add --limit or --offset.");
    });
  for (const [decision, description] of [
    ["release", "let a false alarm in, unless it was held as a personnel matter"],
    ["suppress", "erase held text now, and keep a receipt"],
  ] as const) {
    quarantine
      .command(decision)
      .description(description)
      .argument("<id>")
      .action(async (id: string) => {
        const outcome = await session.run(quarantineReview, { id, decision });
        session.print(outcome, ({ disposition, next_step = "" }) =>
          printable(`It is ${disposition}. ${next_step}`.trim()),
        );
      });
  }

  program
    .command("resanitize")
    .description("screen stored text again under today's policy, and erase what is now held")
    .argument("[source]")
    .option("--dry-run", "only say what would be held")
    .action(async (source: string | undefined, { dryRun }: { dryRun?: true }) => {
      const report = await session.run(resanitize, { source, dry_run: dryRun });
      if (report.classifier_failure) session.notice(`Screened without a classifier. ${report.classifier_failure}`);
      session.print(report, renderRescreened);
    });
}

function renderHolds({ holds }: OutputOf<typeof quarantineList>): string {
  if (holds.length === 0) return "There are none.";
  return table(
    ["id", "source", "what", "held as", "by", "since", "releasable"],
    holds.map(({ id, source, format, scope, categories, stage, classifier, score, created_at, releasable }) => [
      id,
      source,
      scope === "section" ? `${format} section` : format,
      categories.join(", "),
      classifier ? `${classifier} ${score?.toFixed(2)}` : stage,
      shortTime(created_at),
      releasable ? "yes" : "no",
    ]),
  );
}

function renderRescreened({ policy, dry_run, screened, held, doubts }: OutputOf<typeof resanitize>): string {
  const will = dry_run ? "would be " : "";
  const lines = [
    `Screened ${plural(screened, "document")} under policy ${policy}: ${held.length} ${will}held.`,
    ...held.map(
      ({ source, path, lines, category, earlier_version }) =>
        `  ${source}:${path}${lines ? `#L${lines[0]}-L${lines[1]}` : ""}  ${category}${earlier_version ? ", in an earlier version" : ""}`,
    ),
    ...(doubts > 0 ? [`${plural(doubts, "doubtful hold")} ${will}screened again; files at their next sync.`] : []),
  ];
  return printable(lines.join("\n"));
}
