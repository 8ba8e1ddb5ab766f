import fs from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { systemCodeOf } from "../text/errors.ts";

const HELD_OPEN = ["EPERM", "EACCES", "EBUSY"];
const PAUSES_MS = [10, 30, 100, 300, 600];

/** Windows refuses a rename while either file is open elsewhere, as in an editor or a virus scanner, so this waits. */
export async function renameOver(from: string, to: string): Promise<void> {
  for (const pause of PAUSES_MS) {
    try {
      return await fs.rename(from, to);
    } catch (error) {
      if (!HELD_OPEN.includes(systemCodeOf(error) ?? "")) throw error;
    }
    await sleep(pause);
  }
  await fs.rename(from, to);
}
