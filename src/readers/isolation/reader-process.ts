import { createReadStream, statSync } from "node:fs";
import { type Found, type Input, inMemory } from "../extracted.ts";
import { refusal } from "../refusal.ts";
import { unpack } from "../unpack.ts";
import type { Reply, Request } from "./messages.ts";

const BATCH = { entries: 32, ms: 50 };
let reading: AsyncIterator<Found> | undefined;

function send(reply: Reply): Promise<void> {
  return new Promise((resolve) => process.send?.(reply, () => resolve()));
}

function onDisk(path: string, file: string): Input {
  return { path, file, size: statSync(file).size, open: async () => createReadStream(file) };
}

process.on("disconnect", () => process.exit());
process.on("message", async (request: Request) => {
  if (request.type === "open") {
    const { path, content, scratch, avoid } = request;
    const announce = async (parsing: string): Promise<void> => {
      const reason = avoid.get(parsing);
      if (reason) throw refusal(reason);
      await send({ type: "parsing", path: parsing });
    };
    const input = typeof content === "string" ? onDisk(path, content) : inMemory(path, content);
    reading = unpack(input, { scratch, announce })[Symbol.asyncIterator]();
  }
  const found: Found[] = [];
  const until = performance.now() + BATCH.ms;
  let done = false;
  while (!done && found.length < BATCH.entries && performance.now() < until) {
    const next = await reading?.next();
    if (!next || next.done) done = true;
    else found.push(next.value);
  }
  await send({ type: "found", found, done });
});
