// npm's `prepare`, which runs before a pack, after an install in a clone, and twice in an install from a git URL.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { changedAt, fail, root, run } from "./checkout.mjs";

const sources = ["src", "web"].flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: true }).map((path) => join(folder, path)),
);
const builtAt = Math.min(changedAt("dist/cli.js"), changedAt("dist/web/index.html"));

if ([...sources, "package.json", "package-lock.json", "tsdown.config.ts"].some((path) => changedAt(path) > builtAt)) {
  // Installing them from here would let `npm install -g URL` succeed, and leave a link to a deleted folder.
  if (!changedAt("node_modules/tsdown")) {
    fail(
      "Onrecord's build tools are not installed. In a clone, run `npm ci --include=dev`. npm leaves them out of a global install from a git URL: run `npm pack URL`, then `npm install -g` the file that it writes.",
    );
  }
  run("Building…", "npm run --silent build");
}
