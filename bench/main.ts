// Runs benchmarks one after another, each in a process of its own. docs/performance.md has the methods and figures.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { CLI } from "./support/scratch.ts";

const programOf = (part: string): string => join(import.meta.dirname, part, "run.ts");
const parts = readdirSync(import.meta.dirname).filter((name) => existsSync(programOf(name)));
const USAGE = `Usage: npm run bench -- [--quick] [--corpus FOLDER] [--questions FILE] [--qmd PROGRAM] [--qmd-node NODE]
       npm run bench -- PART [OPTIONS]
The parts are ${parts.join(", ")}.`;

function refuse(problem: string): never {
  console.error(`${problem}\n${USAGE}`);
  process.exit(2);
}

function run([part = "", ...options]: readonly string[]): number {
  if (!parts.includes(part)) refuse(`There is no benchmark called "${part}".`);
  const command = [...process.execArgv, programOf(part), ...options];
  return spawnSync(process.execPath, command, { stdio: "inherit" }).status ?? 1;
}

function readOptions(): { quick?: boolean; corpus?: string; questions?: string; qmd?: string; "qmd-node"?: string } {
  const text = { type: "string" } as const;
  try {
    const options = { quick: { type: "boolean" }, corpus: text, questions: text, qmd: text, "qmd-node": text } as const;
    return parseArgs({ options }).values;
  } catch (error) {
    return refuse(error instanceof Error ? error.message : String(error));
  }
}

/** The parts behind docs/performance.md, as far as the inputs allow. */
function plan(): string[][] {
  const { quick, corpus, questions, qmd, "qmd-node": node = process.execPath } = readOptions();
  const smaller = (...options: string[]): string[] => (quick ? options : []);
  const commands: string[][] = [];
  if (corpus && qmd)
    commands.push(["peer", "--corpus", corpus, "--qmd", qmd, "--qmd-node", node, ...smaller("--rounds", "1")]);
  else console.log("Leaving out peer, which needs --corpus and --qmd.");
  if (corpus && questions)
    commands.push(["models", corpus, questions, ...smaller("--questions", "5")], ["agreement", corpus, questions]);
  else console.log("Leaving out models and agreement, which need --corpus and --questions.");
  for (const database of quick ? ["sqlite"] : ["sqlite", "postgres"]) {
    commands.push(
      ["scale", "--database", database, ...smaller("--passages", "2000,20000")],
      ["load", "--database", database, ...smaller("--seconds", "10")],
    );
  }
  if (!quick) commands.push(["load", "--models", "default"]);
  return [...commands, ["linking", ...smaller("--sizes", "500,2000")], ["kill", ...smaller("--rounds", "10")]];
}

if (!existsSync(CLI)) refuse("The benchmarks measure the built product. Run `npm run build` first.");
const given = process.argv.slice(2);
if (given[0] && !given[0].startsWith("-")) process.exit(run(given));

const commands = plan();
console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
const failed = commands.filter((command) => {
  console.log(`\n## ${command.join(" ")}\n`);
  return run(command) !== 0;
});
if (failed.length > 0) {
  console.error(`\nFailed: ${failed.map((command) => command.join(" ")).join("; ")}`);
  process.exit(1);
}
