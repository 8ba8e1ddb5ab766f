// npm's `prepare`, which runs before a pack, after an install in a clone, and twice in an install from a git URL.
import { changedAt, fail, isBuildStale, run } from "./checkout.mjs";

if (isBuildStale()) {
  // Installing them from here would let `npm install -g URL` succeed, and leave a link to a deleted folder.
  if (!changedAt("node_modules/tsdown")) {
    fail(
      "Onrecord's build tools are not installed. In a clone, run `npm ci --include=dev`. npm leaves them out of a global install from a git URL: run `npm pack URL`, then `npm install -g` the file that it writes.",
    );
  }
  run("Building…", "npm run --silent build");
}
