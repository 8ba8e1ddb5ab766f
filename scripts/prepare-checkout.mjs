// Lets `npm start` and `npm test` work on a fresh clone: installs and builds, but only what is missing or stale.
import { changedAt, run } from "./checkout.mjs";

// npm writes this file last, so an interrupted install does not count as done. The margin covers the moment
// between the two lock files of one `npm install`.
if (changedAt("node_modules/.package-lock.json") + 5000 < changedAt("package-lock.json")) {
  run("Installing dependencies…", "npm ci --include=dev");
}
await import("./build-if-stale.mjs");
