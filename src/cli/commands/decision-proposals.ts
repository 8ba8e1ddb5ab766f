import type { Command } from "commander";
import {
  decisionAlerts,
  decisionCheck,
  decisionDraftDelete,
  decisionDraftList,
  decisionDraftSave,
} from "../../decisions/index.ts";
import { commaList, wholeNumber } from "../arguments.ts";
import { NO_RECORDS, renderAnnotations, renderCollisions } from "../decision-output.ts";
import { modelNotice } from "../model-notice.ts";
import { readImport } from "../read-imports.ts";
import type { Session } from "../session.ts";
import { indent, plural, printable, shortTime, styled, table } from "../terminal.ts";

export function registerProposalCommands(program: Command, decisions: Command, session: Session): void {
  program
    .command("check")
    .description("find the decisions that a proposal repeats, contradicts or replaces; exits 1 when there are any")
    .argument("<file>", "the proposal, or - for standard input")
    .option("--source <name>", "only this source")
    .option("--github", "print GitHub Actions annotations")
    .action(async (file: string, { source, github }: { source?: string; github?: true }) => {
      const checked = await session.run(decisionCheck, { text: await readImport(file), source });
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

  decisions
    .command("propose")
    .description("save a draft, labelled PROPOSAL")
    .argument("<id>", "a name for it, such as move-to-kafka")
    .argument("<file>", "its text, or - for standard input")
    .option("--replaces <records>", "records that it proposes to replace", commaList)
    .action(async (id: string, file: string, { replaces }: { replaces?: string[] }) => {
      const saved = await session.run(decisionDraftSave, { id, text: await readImport(file), replaces });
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
