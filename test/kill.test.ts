import { expect, inject, test } from "vitest";
import { PHASES } from "../bench/kill/phases.ts";
import { killRounds } from "../bench/kill/rounds.ts";
import { scratchFolder } from "./support/brain.ts";
import { DATABASE } from "./support/database.ts";
import { EVERYTHING } from "./support/everything.ts";

// `npm run bench -- kill` runs 200 rounds of the same.
const USUAL_PHASES =
  DATABASE === "sqlite" ? ["import", "embedding", "approval", "migration", "folder-sync"] : ["migration"];

test.each(EVERYTHING ? Object.keys(PHASES) : USUAL_PHASES)(
  "after kill -9 in %s the brain opens, keeps what it acknowledged, and a re-run equals a clean run",
  async (name) => {
    const server = DATABASE === "postgres" ? inject("postgresUrl") : undefined;
    const tally = await killRounds(PHASES[name], { rounds: 2, seed: 3, folder: scratchFolder(), server });
    expect(tally.failures).toEqual([]);
    expect(tally.midWork).toBeGreaterThan(0);
  },
);
