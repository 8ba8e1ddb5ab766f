// Kills the product in mid-work, and checks what is left. docs/operations.md has the method.
// After a build: npm run bench -- kill [--rounds 200] [--seed 1] [--database sqlite|postgres] [--phase NAME]
import { parseArgs } from "node:util";
import { databaseKind, withScratch } from "../support/scratch.ts";
import { table } from "../support/table.ts";
import { PHASES } from "./phases.ts";
import { killRounds } from "./rounds.ts";

const { values } = parseArgs({
  options: {
    rounds: { type: "string", default: "200" },
    seed: { type: "string", default: "1" },
    database: { type: "string", default: "sqlite" },
    phase: { type: "string" },
  },
});
const [total, seed] = [Number(values.rounds), Number(values.seed)];
const phases = Object.entries(PHASES).filter(([name]) => name === (values.phase ?? name));
if (!Number.isInteger(total) || total < 1 || !Number.isInteger(seed))
  throw new Error("Rounds and seed are whole numbers.");
if (phases.length === 0) throw new Error(`The phases are ${Object.keys(PHASES).join(", ")}.`);

const startedAt = performance.now();
await withScratch(databaseKind(values.database), async ({ folder, env }) => {
  const rows: (string | number)[][] = [];
  for (const [at, [name, phase]] of phases.slice(0, total).entries()) {
    const rounds = Math.ceil((total - at) / phases.length);
    const server = env.ONRECORD_DATABASE_URL || undefined;
    const { midWork, midStep, acknowledgedSteps, failures } = await killRounds(phase, {
      rounds,
      seed: 100 * seed + at,
      folder,
      server,
    });
    for (const failure of failures) console.error(`${name} ${failure}`);
    if (failures.length > 0) process.exitCode = 1;
    rows.push([name, rounds, midWork, midStep, acknowledgedSteps, failures.length]);
  }
  console.log(
    table(
      ["Phase", "Rounds", "Killed in mid-work", "Left unacknowledged writes", "Acknowledged steps", "Failures"],
      rows,
    ),
  );
});
console.log(`\n${values.database}, seed ${seed}, ${((performance.now() - startedAt) / 1000).toFixed(0)} s`);
