// Adds what is new to the snapshot, so that later changes must keep it too. It refuses to record a breaking change.
import { existsSync, writeFileSync } from "node:fs";
import { breakingChanges } from "./breaking-changes.ts";
import { currentSurface } from "./current-surface.ts";
import { recordedSurface, SNAPSHOT_FILE } from "./surface.ts";

const surface = await currentSurface();
const breaks = existsSync(SNAPSHOT_FILE) ? breakingChanges(recordedSurface(), surface) : [];
if (breaks.length > 0) {
  console.error(`Nothing was recorded, since these would break callers (see CONTRIBUTING.md):\n${breaks.join("\n")}`);
  process.exitCode = 1;
} else {
  writeFileSync(SNAPSHOT_FILE, JSON.stringify(surface));
}
