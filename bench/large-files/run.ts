// Imports a PDF, a sheet and a mailbox at a quarter of their size and whole, to show how time and memory grow.
// Usage: npm run bench -- large-files [pdf|xlsx|mbox]...
import { spawnSync } from "node:child_process";
import { appendFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mboxMessage, pdf, xlsx } from "../../test/support/office-files.ts";
import { CLI, withScratch } from "../support/scratch.ts";
import { withUsage } from "../support/usage.ts";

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
    await withScratch("sqlite", async ({ folder, env }) => {
      const file = join(folder, `large.${format}`);
      write(file, size * share);
      const { result, cpuSeconds, megabytes } = await withUsage(env, async (measured) =>
        spawnSync(process.execPath, [CLI, "add", file, "--no-embed", "--json"], { env: measured, encoding: "utf8" }),
      );
      const added = result.status === 0 ? JSON.parse(result.stdout).added : 0;
      if (!added) throw new Error(`The import failed: ${result.stdout}${result.stderr}`);
      console.log(
        `${format}, ${size * share} ${unit}: ${added} documents, ${cpuSeconds.toFixed(1)} CPU s, peak ${megabytes} MB`,
      );
    });
  }
}
