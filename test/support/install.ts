import { exec, execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const run = (file, args, cwd) => promisify(execFile)(file, args, { cwd, maxBuffer: 2 ** 26 });

/** The `git+file:` URL of a new repository that holds this checkout as it stands, uncommitted changes included. */
export async function gitUrlOfCheckout(folder) {
  const { stdout } = await run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], ROOT);
  // node_modules may be a link, which .gitignore's rule for the folder does not cover.
  for (const path of stdout.split("\0").filter((path) => path && path !== "node_modules"))
    if (existsSync(join(ROOT, path))) cpSync(join(ROOT, path), join(folder, path));
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false", "core.hooksPath=none"];
  for (const args of [["init"], ["add", "."], ["commit", "--message=Release"]])
    await run("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], folder);
  return `git+${pathToFileURL(folder)}`;
}

/**
 * npm, as a user outside the checkout runs it. Install scripts run, and the SQLite driver's is given the checkout's
 * binary in place of the one that it would download or compile.
 */
export async function usersNpm(prebuilds) {
  const driver = join(ROOT, "node_modules", "better-sqlite3");
  const { version } = JSON.parse(readFileSync(join(driver, "package.json"), "utf8"));
  const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}.tar.gz`;
  mkdirSync(prebuilds);
  await run("tar", ["-czf", name, "-C", driver, "build/Release/better_sqlite3.node"], prebuilds);

  const { NODE_ENV: _ofVitest, NODE_PATH: _ofCheckout, PATH = "", ...inherited } = process.env;
  const env = {
    ...inherited,
    PATH: PATH.split(delimiter)
      .filter((folder) => !folder.includes("node_modules"))
      .join(delimiter),
    npm_config_better_sqlite3_local_prebuilds: prebuilds,
    npm_config_prefer_offline: "true",
    npm_config_audit: "false",
  };
  // Through a shell, since npm is a script on Windows.
  const npm = async (cwd, ...args) =>
    (await promisify(exec)(`npm ${args.map((arg) => `"${arg}"`).join(" ")}`, { cwd, env })).stdout;
  return { npm, driverVersion: version };
}
