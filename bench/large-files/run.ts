// Imports a PDF, a sheet and a mailbox at a quarter of their size and whole, to show how time and memory grow.
// After a build: npx tsx bench/large-files/run.ts [pdf|xlsx|mbox]...
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { mboxMessage, pdf, xlsx } from "../../test/support/office-files.ts";

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
const USAGE = new URL("../support/record-usage.mjs", import.meta.url).href;
const times = <Item>(length: number, make: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, at) => make(at));

let seed = 1;
/** Made-up words, the first few of which are far more common than the rest. */
function words(count: number): string {
  return times(count, () => {
    seed = (seed * 48_271) % 2_147_483_647;
    const rank = Math.floor(20_000 ** (seed / 2_147_483_647));
    return [...rank.toString(8)]
      .map((digit) => ["ka", "lo", "mi", "ren", "tu", "sa", "vor", "ne"][Number(digit)])
      .join("");
  }).join(" ");
}

/** As in real mail, most of the bytes are attachments: every twentieth message has a 300 kB picture. */
function writeMailbox(file: string, megabytes: number): void {
  const picture = Buffer.alloc(300_000, 7).toString("base64").replace(/.{76}/g, "$&\n");
  writeFileSync(file, "");
  for (let id = 0; statSync(file).size < megabytes * 2 ** 20; id++) {
    const text = times(20, () => `${words(10)}.`).join("\n");
    const parts = `--b\n\n${text}\n--b\nContent-Type: image/png; name=a.png\nContent-Transfer-Encoding: base64\n\n${picture}\n--b--`;
    const subject = id % 20 ? words(4) : `${words(4)}\nContent-Type: multipart/mixed; boundary=b; charset=utf-8`;
    appendFileSync(file, mboxMessage(id, subject, id % 20 ? text : parts));
  }
}

const CASES: Record<string, { size: number; unit: string; write(file: string, size: number): void }> = {
  pdf: {
    size: 500,
    unit: "pages",
    write: (file, size) => writeFileSync(file, pdf(times(size, () => times(45, () => `${words(9)}.`)))),
  },
  xlsx: {
    size: 100_000,
    unit: "rows",
    write: (file, size) =>
      writeFileSync(
        file,
        xlsx("Orders", [
          ["Order", "Customer", "Note", "Amount", "Due"],
          ...times(size, (at) => [at, words(2), words(6), at % 977, { day: 45_000 + (at % 900) }]),
        ]),
      ),
  },
  mbox: { size: 200, unit: "MB", write: writeMailbox },
};

const named = process.argv.slice(2);
for (const [format, { size, unit, write }] of Object.entries(CASES)) {
  if (named.length > 0 && !named.includes(format)) continue;
  for (const share of [0.25, 1]) {
    const folder = mkdtempSync(join(tmpdir(), "onrecord-bench-"));
    const [file, log] = [join(folder, `large.${format}`), join(folder, "usage")];
    write(file, size * share);
    const env = {
      ...process.env,
      ONRECORD_HOME: join(folder, "brain"),
      NODE_OPTIONS: `--import=${USAGE}`,
      USAGE_LOG: log,
    };
    const run = spawnSync(process.execPath, [CLI, "add", file, "--no-embed", "--json"], { env, encoding: "utf8" });
    const added = run.status === 0 ? JSON.parse(run.stdout).added : 0;
    if (!added) throw new Error(`The import failed: ${run.stdout}${run.stderr}`);
    const usages = readFileSync(log, "utf8")
      .trim()
      .split("\n")
      .map((line) => line.split(" ").map(Number));
    const total = (column: number): number => usages.reduce((sum, usage) => sum + (usage[column] ?? 0), 0);
    const peaks = usages.map((usage) => usage[1]).join(" + ");
    console.log(
      `${format}, ${size * share} ${unit}: ${added} documents, ${total(0).toFixed(1)} CPU s, peak ${peaks} = ${total(1)} MB`,
    );
    rmSync(folder, { recursive: true });
  }
}
