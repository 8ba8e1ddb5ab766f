import { readFileSync } from "node:fs";
import { type Command, Option } from "commander";
import { DECISION_STATUSES, type InputOf } from "../../action/index.ts";
import {
  decisionAlerts,
  decisionCheck,
  decisionDraftDelete,
  decisionDraftList,
  decisionDraftSave,
  decisionGet,
  decisionLint,
  decisionList,
  decisionTimeline,
  historyImport,
  toMermaid,
} from "../../decisions/index.ts";
import { decodeText } from "../../readers/index.ts";
import { messageOf, OnrecordError } from "../../text/errors.ts";
import { commaList, wholeNumber } from "../arguments.ts";
import { renderAnnotations, renderCollisions, renderDecision, renderRecords } from "../decision-output.ts";
import { modelNotice } from "../model-notice.ts";
import type { Session } from "../session.ts";
import { indent, plural, printable, shortTime, styled, table } from "../terminal.ts";
import { asOfOption } from "./read.ts";

interface Selection {
  source?: string;
  asOf?: string;
  mermaid?: true;
}

const NO_RECORDS = "No decision records found. Run `onrecord add FOLDER` on a folder of ADRs or RFCs.";
const selected = ({ source, asOf }: Selection): { source?: string; as_of?: string } => ({ source, as_of: asOf });

export function registerDecisionCommands(program: Command, session: Session): void {
  const decisions = program
    .command("decisions")
    .description("decision records: what is in force, and what replaced what");
  registerReading(decisions, session);
  registerProposals(decisions, session);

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

  program
    .command("check")
    .description("find the decisions that a proposal repeats, contradicts or replaces; exits 1 when there are any")
    .argument("<file>", "the proposal, or - for standard input")
    .option("--source <name>", "only this source")
    .option("--github", "print GitHub Actions annotations")
    .action(async (file: string, { source, github }: { source?: string; github?: true }) => {
      const checked = await session.run(decisionCheck, { text: await readProposal(file), source });
      const notice = checked.records === 0 ? NO_RECORDS : modelNotice(checked.lanes);
      if (notice) session.notice(notice);
      if (checked.collisions.length > 0) session.exitCode = 1;
      session.print(
        checked,
        ({ collisions, records }) =>
          (github ? renderAnnotations(file, collisions) : renderCollisions(collisions)) ||
          `No collisions with ${plural(records, "decision record")}.`,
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

function registerProposals(decisions: Command, session: Session): void {
  decisions
    .command("propose")
    .description("save a draft, labelled PROPOSAL")
    .argument("<id>", "a name for it, such as move-to-kafka")
    .argument("<file>", "its text, or - for standard input")
    .option("--replaces <records>", "records that it proposes to replace", commaList)
    .action(async (id: string, file: string, { replaces }: { replaces?: string[] }) => {
      const saved = await session.run(decisionDraftSave, { id, text: await readProposal(file), replaces });
      if (saved.state !== "indexed") session.exitCode = 1;
      session.print(saved, ({ state, unchanged, error, collisions }) =>
        [
          printable(
            `PROPOSAL ${id}: ${unchanged ? "unchanged" : state}${error ? ` (${error}). Save it again to retry.` : ""}`,
          ),
          renderCollisions(collisions),
        ]
          .filter(Boolean)
          .join("\n\n"),
      );
    });

  decisions
    .command("drafts")
    .description("list the saved drafts, or print one")
    .argument("[id]")
    .action(async (id: string | undefined) => {
      session.print(await session.run(decisionDraftList, { id }), ({ drafts }) => {
        if (drafts.length === 0) return "No drafts. Save one with `onrecord decisions propose ID FILE`.";
        const rows = drafts.map((draft) => [
          `${draft.label} ${draft.id}`,
          draft.state,
          draft.author,
          draft.proposes_to_replace.join(", "),
        ]);
        return [
          table(["DRAFT", "STATE", "AUTHOR", "PROPOSES TO REPLACE"], rows),
          ...(id ? drafts.map(({ text }) => printable(text)) : []),
        ].join("\n\n");
      });
    });

  decisions
    .command("discard")
    .description("delete a draft and its alert")
    .argument("<id>")
    .action(async (id: string) =>
      session.print(await session.run(decisionDraftDelete, { id }), ({ deleted }) => `Deleted the draft ${deleted}.`),
    );

  decisions
    .command("alerts")
    .description("list proposals that collide with a decision")
    .option("-n, --limit <count>", "how many (default: 50)", wholeNumber)
    .action(async (options: { limit?: number }) => {
      session.print(
        await session.run(decisionAlerts, options),
        ({ alerts }) =>
          alerts
            .map(
              ({ proposal, created_at, collisions }) =>
                `${styled("bold", proposal)}  ${shortTime(created_at)}\n${indent(renderCollisions(collisions), 2)}`,
            )
            .join("\n\n") || "No alerts.",
      );
    });
}

async function readProposal(file: string): Promise<string> {
  try {
    return await decodeText(readFileSync(file === "-" ? 0 : file));
  } catch (error) {
    throw new OnrecordError(
      "invalid_input",
      `Cannot read ${file}: ${messageOf(error)}. Give a text file that holds the proposal.`,
    );
  }
}
