import { type Command, Option } from "commander";
import { DECISION_STATUSES, type InputOf } from "../../action/index.ts";
import {
  decisionGet,
  decisionLint,
  decisionList,
  decisionTimeline,
  historyImport,
  toMermaid,
} from "../../decisions/index.ts";
import { NO_RECORDS, renderDecision, renderRecords } from "../decision-output.ts";
import type { Session } from "../session.ts";
import { plural, printable, styled } from "../terminal.ts";
import { registerProposalCommands } from "./decision-proposals.ts";
import { asOfOption } from "./read.ts";

interface Selection {
  source?: string;
  asOf?: string;
  mermaid?: true;
}

const selected = ({ source, asOf }: Selection): { source?: string; as_of?: string } => ({ source, as_of: asOf });

export function registerDecisionCommands(program: Command, session: Session): void {
  const decisions = program
    .command("decisions")
    .description("decision records: what is in force, and what replaced what");
  registerReading(decisions, session);
  registerProposalCommands(program, decisions, session);

  decisions
    .command("import-history")
    .description("import earlier versions of a source's documents from git, for --as-of")
    .argument("<source>")
    .action(async (source: string) => {
      const report = await session.run(historyImport, { source });
      if (report.shallow)
        session.notice("This is a shallow clone. For its whole history, run `git fetch --unshallow` and import again.");
      for (const { path, reason } of report.skipped) session.notice(`Skipped ${path}, ${reason}`);
      session.print(
        report,
        ({ versions, documents }) => `${plural(versions, "earlier version")} of ${plural(documents, "document")}.`,
      );
    });
}

function registerReading(decisions: Command, session: Session): void {
  const reading = (name: string, description: string): Command =>
    decisions
      .command(name)
      .description(description)
      .option("--source <name>", "only this source")
      .addOption(asOfOption());

  reading("list", "list the records")
    .addOption(new Option("--status <status>", "only this status").choices(DECISION_STATUSES))
    .option("--in-force", "only those in force")
    .action(async (options: Selection & Pick<InputOf<typeof decisionList>, "status"> & { inForce?: true }) => {
      const listed = await session.run(decisionList, {
        ...selected(options),
        status: options.status,
        in_force: options.inForce,
      });
      session.print(
        listed,
        ({ decisions }) =>
          renderRecords(decisions) || (Object.keys(options).length > 0 ? "No records match." : NO_RECORDS),
      );
    });

  reading("show", "show one record with its chain")
    .argument("<id...>", "a number such as ADR-7, a path or a title")
    .option("--mermaid", "print a Mermaid diagram")
    .action(async (words: string[], options: Selection) => {
      const decision = await session.run(decisionGet, { id: words.join(" "), ...selected(options) });
      session.print(decision, options.mermaid ? ({ chain, edges }) => toMermaid(chain, edges) : renderDecision);
    });

  reading("timeline", "list records by date: all of them, or one record's chain")
    .argument("[id...]")
    .option("--mermaid", "print a Mermaid diagram")
    .action(async (words: string[], options: Selection) => {
      const timeline = await session.run(decisionTimeline, { id: words.join(" ") || undefined, ...selected(options) });
      session.print(timeline, ({ decisions, edges }) =>
        options.mermaid ? toMermaid(decisions, edges) : renderRecords(decisions) || NO_RECORDS,
      );
    });

  reading("lint", "report gaps, one-sided links, cycles and stale citations; exits 1 when there are any").action(
    async (options: Selection) => {
      const linted = await session.run(decisionLint, selected(options));
      if (linted.findings.length > 0) session.exitCode = 1;
      session.print(
        linted,
        ({ findings }) =>
          findings
            .map(
              ({ kind, citation, message }) =>
                `${styled("cyan", citation)}  ${styled("yellow", kind)}  ${printable(message)}`,
            )
            .join("\n") || "No faults found.",
      );
    },
  );
}
