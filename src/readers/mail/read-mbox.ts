import { hashText } from "../../text/hash.ts";
import { decodeText } from "../decode-text.ts";
import { bytesOf, type Found, type Input, inMemory, type ReadInner } from "../extracted.ts";
import { LIMITS, refuseLarger } from "../limits.ts";
import { refusal } from "../refusal.ts";

/** Writers do not all escape a body's "From ", so a separator also needs its time. */
const SEPARATOR = /^From (?:\S.{0,300} \d\d?:\d\d.{0,20}\d{4}.{0,40}|- ?)\r?$/;

/** A message is named by its Message-ID, so that it keeps its path when others come and go. */
export async function* readMbox(input: Input, inner: ReadInner): AsyncIterable<Found> {
  const copies = new Map<string, number>();
  for await (const message of messagesOf(input)) {
    const key = hashText(
      /^message-id:\s*(\S+)/im.exec(message.split(/\r?\n\r?\n/, 1)[0] ?? "")?.[1] ?? message.trimEnd(),
    );
    const copy = (copies.get(key) ?? 0) + 1;
    copies.set(key, copy);
    const name = `${key.slice(0, 12)}${copy > 1 ? `-${copy}` : ""}.eml`;
    yield* inner(inMemory(`${input.path}/${name}`, Buffer.from(message, "latin1")));
  }
}

async function* messagesOf(input: Input): AsyncIterable<string> {
  let message: string[] | undefined;
  let size = 0;
  let rest = "";
  for await (const chunk of await (await withUsualLines(input)).open()) {
    const lines = chunk.toString("latin1").split("\n");
    lines[0] = size === 0 && !message ? (lines[0] ?? "").replace(/^\xef\xbb\xbf/, "") : rest + lines[0];
    rest = lines.pop() ?? "";
    size += chunk.length;
    for (const line of lines) {
      if (message ? SEPARATOR.test(line) : line.startsWith("From ")) {
        if (message) yield message.join("\n");
        [message, size] = [[], 0];
      } else if (message) message.push(line.replace(/^>(?=>*From )/, ""));
      else if (line.trim()) throw refusal('not a mailbox: it does not start with a "From " line; export it again');
    }
    refuseLarger(size, LIMITS.documentBytes, "holds a message larger");
  }
  if (message) yield [...message, rest].join("\n");
  else if (rest.trim()) throw refusal("not a mailbox; export it again");
}

/** A mailbox saved as UTF-16 or with CR line ends cannot be split as bytes, so it is decoded whole. */
async function withUsualLines(input: Input): Promise<Input> {
  let start = "";
  for await (const chunk of await input.open()) {
    start = chunk.toString("latin1", 0, 1000);
    break;
  }
  if (!start.includes("\0") && !/^[^\n]*\r[^\n]/.test(start)) return input;
  refuseLarger(input.size, LIMITS.textBytes);
  return inMemory(input.path, Buffer.from(await decodeText(await bytesOf(input))));
}
