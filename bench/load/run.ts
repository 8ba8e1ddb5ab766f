// Many clients on a real server during an import. It fails if there is any error.
// `npm run bench -- load [--database sqlite|postgres] [--models off|default] [--clients 50] [--seconds 60] [--teams 50]`
import { parseArgs } from "node:util";
import { z } from "zod";
import { groupBy } from "../../src/text/lists.ts";
import { databaseKind, withScratch } from "../support/scratch.ts";
import { table } from "../support/table.ts";
import { quantile } from "../support/timing.ts";
import { runLoad } from "./run-load.ts";

const TEAMS_PER_IMPORT = 200;

const text = { type: "string" } as const;
const count = z.coerce.number().int().positive();
const { database, models, ...sizes } = z
  .object({
    database: z.string().default("sqlite").transform(databaseKind),
    models: z.enum(["off", "default"]).default("off"),
    clients: count.default(50),
    seconds: count.default(60),
    teams: count.default(50),
  })
  .parse(parseArgs({ options: { database: text, models: text, clients: text, seconds: text, teams: text } }).values);

const choice = models === "off" ? "none" : "";
const report = await withScratch(database, ({ folder, env }) =>
  runLoad(
    { folder, env: { ...env, ONRECORD_EMBEDDER: choice, ONRECORD_RERANKER: choice } },
    { ...sizes, teamsPerImport: TEAMS_PER_IMPORT },
  ),
);

const all = [...report.latencies.values()].flat();
const row = ([name, times]: [string, number[]]): (string | number)[] => [
  name,
  times.length,
  ...[0.5, 0.95, 0.99, 1].map((share) => Math.round(quantile(times, share))),
];
console.log(`${sizes.clients} clients on ${database}, models ${models}, ${report.seconds.toFixed(0)} s\n`);
console.log(
  table(
    ["Call", "Count", "Median, ms", "95%", "99%", "Longest"],
    [...report.latencies, ["all", all] satisfies [string, number[]]].map(row),
  ),
);
console.log(
  `\n${table(
    ["Queue", "Peak", "Bound"],
    report.queues.map(({ name, peak, limit }) => [name, peak, limit]),
  )}\n`,
);
console.log(`Calls a second: ${(all.length / report.seconds).toFixed(1)}`);
console.log(`Documents imported meanwhile: ${report.documentsImported}`);
console.log(
  `Peak memory of the server, without its model processes: ${Math.round(report.peakServerBytes / 2 ** 20)} MB`,
);
console.log(`Errors: ${report.errors.length}`);
for (const [, [first, ...others]] of [...groupBy(report.errors, (error) => error.slice(0, 40))].slice(0, 10))
  console.log(`  ${others.length + 1} like: ${first?.slice(0, 600)}`);
process.exitCode = report.errors.length > 0 ? 1 : 0;
