// Runs benchmarks one after another, each in a process of its own. docs/performance.md has the methods and figures.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

const programOf = (part: string): string => join(import.meta.dirname, part, "run.ts");
const parts = readdirSync(import.meta.dirname).filter((name) => existsSync(programOf(name)));
const [part, ...options] = process.argv.slice(2);

if (part === undefined || !parts.includes(part)) {
  console.error(`Usage: npm run bench -- PART [OPTIONS]\nThe parts are ${parts.join(", ")}.`);
  process.exit(2);
}
const { status } = spawnSync(process.execPath, [...process.execArgv, programOf(part), ...options], {
  stdio: "inherit",
});
process.exit(status ?? 1);
