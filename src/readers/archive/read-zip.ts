import { randomUUID } from "node:crypto";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { bytesOf, type Found, type Input, type ReadInner } from "../extracted.ts";
import { hasSlackLists, SLACK_DAY } from "../file-kinds.ts";
import { LIMITS } from "../limits.ts";
import { openZip } from "./open-zip.ts";

const LITTER = /(?:^|\/)(?:(?:__MACOSX|\.git|node_modules)\/|(?:\.DS_Store|Thumbs\.db|~\$[^/]*)$)/;

export async function* readZip(input: Input, inner: ReadInner, scratch: string): AsyncIterable<Found> {
  const spooled = !input.file && input.size > LIMITS.textBytes ? join(scratch, randomUUID()) : undefined;
  if (spooled) await writeFile(spooled, await input.open());
  const { members, close } = await openZip(input.file ?? spooled ?? (await bytesOf(input)), input.size);
  try {
    const names = [...members.keys()].filter((name) => !LITTER.test(name));
    const folders = new Set(names.map((name) => name.slice(0, name.lastIndexOf("/") + 1)));
    const exports = [...folders]
      .filter((folder) => hasSlackLists((name) => members.has(folder + name)))
      .filter((folder) => names.some((name) => name.startsWith(folder) && SLACK_DAY.test(name.slice(folder.length))));
    for (const folder of exports) {
      const { readSlackExport } = await import("../slack/read-slack-export.ts");
      const own = [...members].filter(([name]) => name.startsWith(folder) && !LITTER.test(name));
      yield* readSlackExport(
        `${input.path}/${folder}`,
        new Map(own.map(([name, member]) => [name.slice(folder.length), member])),
        inner,
      );
    }
    for (const name of names) {
      const member = members.get(name);
      if (member && !exports.some((folder) => name.startsWith(folder)))
        yield* inner({ ...member, path: `${input.path}/${name}` });
    }
  } finally {
    close();
    if (spooled) await rm(spooled, { force: true });
  }
}
