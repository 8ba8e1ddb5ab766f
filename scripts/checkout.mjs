// Plain JavaScript, because it runs before anything that could run TypeScript is installed.
import { execSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));

/** Zero for a file that is not there. */
export const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

export function isBuildStale() {
  const sources = ["src", "web"].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((path) => join(folder, path)),
  );
  const builtAt = Math.min(changedAt("dist/cli.js"), changedAt("dist/web/index.html"));
  return [...sources, "package.json", "package-lock.json", "tsdown.config.ts"].some(
    (path) => changedAt(path) > builtAt,
  );
}

export function fail(message) {
  console.error(message);
  process.exit(1);
}

export function run(message, command) {
  console.error(message);
  try {
    execSync(command, { cwd: root, stdio: ["ignore", 2, 2] });
  } catch {
    fail(`\`${command}\` failed; its output is above.`);
  }
}

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19))
  fail(`Onrecord needs Node 20.19 or later, and this is ${process.versions.node}.`);
