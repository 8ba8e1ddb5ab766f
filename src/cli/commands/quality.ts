import { resolve } from "node:path";
import { Argument, type Command } from "commander";
import { answerFeedback, brainMetrics, loadReport } from "../../quality/index.ts";
import { renderBlocks } from "../block-output.ts";
import type { Session } from "../session.ts";
import { printable } from "../terminal.ts";
import { readRun, registerEvalCommand } from "./eval.ts";

interface Days {
  since?: string;
  until?: string;
}

export function registerQualityCommands(program: Command, session: Session): void {
  const overDays = (name: string): Command =>
    program
      .command(name)
      .option("--since <day>", "the first day, as YYYY-MM-DD (default: the last 30 days)")
      .option("--until <day>", "the last day");

  program
    .command("mark")
    .description("mark an answer right or wrong")
    .addArgument(new Argument("<verdict>").choices(["right", "wrong", "none"]))
    .argument("[event]", "the answer's event (default: your latest answer)")
    .option("--share", "let colleagues see the question, without your name, as a knowledge gap")
    .option("--no-share", "take that back")
    .action(async (verdict: "right" | "wrong" | "none", event: string | undefined, { share }: { share?: boolean }) => {
      session.print(await session.run(answerFeedback, { verdict, event, share }), (marked) =>
        printable(
          `${marked.verdict ? `Marked ${marked.verdict}` : "No verdict"}${marked.shared ? ", shared" : ""}: ${marked.question}`,
        ),
      );
    });

  overDays("metrics")
    .description("show figures from the event log, and the knowledge gaps")
    .action(async (days: Days) => {
      const { metricBlocks } = await loadReport();
      session.print(await session.run(brainMetrics, days), (metrics) => renderBlocks(metricBlocks(metrics)));
    });

  registerEvalCommand(program, session);

  overDays("report")
    .description("write a quality report, as Markdown and as HTML")
    .option("--eval <file>", "include a run that `eval --save` kept")
    .option("--out <folder>", "where to write it", ".")
    .option("--no-gaps", "leave out the knowledge gaps, which are listed as you may see them")
    .action(async ({ eval: saved, out, gaps, ...days }: Days & { eval?: string; out: string; gaps: boolean }) => {
      const run = saved === undefined ? undefined : await readRun(saved);
      const metrics = await session.run(brainMetrics, days);
      const files = await (await loadReport()).writeReport(resolve(out), { metrics, run, withGaps: gaps });
      session.print(files, ({ markdown, html }) => printable(`Wrote ${html}\nand   ${markdown}`));
    });
}
