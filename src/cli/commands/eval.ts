import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { judgedQuestions, loadEvaluation, loadReport, type Run } from "../../quality/index.ts";
import { messageOf, OnrecordError } from "../../text/errors.ts";
import { renderBlocks } from "../block-output.ts";
import { readJsonFile, replaceFile } from "../files.ts";
import type { Session } from "../session.ts";
import { plural, printable } from "../terminal.ts";

interface EvalOptions {
  fromVerdicts?: true;
  list?: true;
  ablations: boolean;
  save?: string;
  compare?: string;
  maxDrop?: number;
  misses?: true;
}

export function registerEvalCommand(program: Command, session: Session): void {
  program
    .command("eval")
    .description("score search and ask on your own questions")
    .argument("[file]", "questions, as JSON Lines, JSON, YAML or CSV")
    .option("--from-verdicts", "take questions from answers that were marked right or wrong")
    .option("--list", "print the questions as JSON Lines, and run nothing")
    .option("--no-ablations", "score only what agents get, which is several times faster")
    .option("--save <file>", "keep the run, for --compare and for `report --eval`")
    .option("--compare <file>", "exit 1 if this run is worse than a saved one, beyond chance")
    .option("--max-drop <share>", "with --compare, also exit 1 on any larger fall, such as 0.02 or 0", share)
    .option("--misses", "list the questions that went wrong")
    .action((file: string | undefined, options: EvalOptions) => evaluate(session, file, options));
}

async function evaluate(session: Session, file: string | undefined, options: EvalOptions): Promise<void> {
  if (file === undefined && !options.fromVerdicts)
    throw new OnrecordError(
      "invalid_input",
      "Name a file of questions, or pass --from-verdicts. docs/quality.md shows the format.",
    );
  if (options.maxDrop !== undefined && options.compare === undefined)
    throw new OnrecordError("invalid_input", "--max-drop needs a run to compare with. Add --compare FILE.");
  if (file !== undefined && options.save !== undefined && resolve(file) === resolve(options.save))
    throw new OnrecordError("invalid_input", "--save would overwrite the questions. Name another file.");
  const { compareRuns, questionOf, readQuestions, runEvaluation, summarise } = await loadEvaluation();
  const { questions, ignored } =
    file === undefined
      ? { questions: [], ignored: [] }
      : await readQuestions(file, await readFile(file).catch(cannot(`read ${file}`)));
  if (ignored.length > 0)
    session.notice(`Not used from ${file}: ${ignored.join(", ")}. Labels go in relevant and key_phrases.`);
  if (options.fromVerdicts) {
    const judged = (await session.run(judgedQuestions, {})).questions;
    if (judged.length + questions.length === 0)
      throw new OnrecordError(
        "not_found",
        "No answer has a verdict that you may see. After asking, run `onrecord mark right` or `wrong`.",
      );
    questions.push(
      ...judged.map((fields, index) =>
        questionOf({ place: "A verdict", fields: { id: `v${index + 1}`, ...fields } }, index),
      ),
    );
  }
  if (options.list)
    return session.print({ questions }, () => printable(questions.map((one) => JSON.stringify(one)).join("\n")));

  const saved = options.compare === undefined ? undefined : await readRun(options.compare);
  const run = await runEvaluation(session, questions, { ablations: options.ablations, ...session.supervision });
  const comparison = saved && compareRuns(saved, run, options.maxDrop);
  const { comparisonBlocks, evaluationBlocks, missBlocks } = await loadReport();
  const output = { ...run, summary: summarise(run.results), comparison };
  session.print(output, () =>
    renderBlocks([
      ...evaluationBlocks(run),
      ...(options.misses ? missBlocks(run) : []),
      ...(comparison ? comparisonBlocks(comparison) : []),
    ]),
  );
  if (comparison?.regressed) session.exitCode = 1;
  if (options.save === undefined) return;
  if (comparison?.regressed && resolve(options.save) === resolve(options.compare ?? ""))
    return session.notice(`${options.save} was left as it is, so that a worse run does not become the standard.`);
  await replaceFile(options.save, `${JSON.stringify(run, null, 1)}\n`, 0o600).catch(cannot(`write ${options.save}`));
  session.notice(`Saved ${plural(run.results.length, "question")} with their answers to ${options.save}.`);
}

export async function readRun(file: string): Promise<Run> {
  const advice = "Make one with `onrecord eval QUESTIONS --save FILE`.";
  const run = readJsonFile(file, (await loadEvaluation()).runSchema, advice);
  if (!run) throw new OnrecordError("invalid_input", `There is no run at ${file}. ${advice}`);
  return run;
}

function cannot(what: string): (error: unknown) => never {
  return (error) => {
    throw new OnrecordError("invalid_input", `Could not ${what}: ${messageOf(error)}. Check the path.`);
  };
}

function share(value: string): number {
  if (!/^(0?\.\d+|0|1)$/.test(value)) throw new InvalidArgumentError("Give a number from 0 to 1, such as 0.02.");
  return Number(value);
}
