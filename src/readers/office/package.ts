import { posix } from "node:path";
import { StringDecoder } from "node:string_decoder";
import { Parser } from "htmlparser2";
import { openZip, type Zip } from "../archive/open-zip.ts";
import { refusal } from "../refusal.ts";

/** Element names come without their namespace prefix. `close` gets the text since the last tag opened. */
interface Visitor {
  open?(name: string, attributes: Partial<Record<string, string>>): void;
  close?(name: string, text: string): void;
}

export function openPackage(bytes: Buffer): Promise<Zip> {
  if (bytes.toString("hex", 0, 4) === "d0cf11e0")
    throw refusal("encrypted, or in an old Office format; save a copy without a password");
  return openZip(bytes, bytes.length);
}

/** Streams a part, since a sheet's XML can be far larger than its text. A missing part is empty. */
export async function walkPart({ members }: Zip, part: string, visitor: Visitor): Promise<void> {
  let text = "";
  const local = (name: string): string => name.slice(name.indexOf(":") + 1);
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        text = "";
        visitor.open?.(local(name), attributes);
      },
      ontext(more) {
        text += more;
      },
      onclosetag: (name) => visitor.close?.(local(name), text),
    },
    { xmlMode: true },
  );
  const decoder = new StringDecoder();
  for await (const chunk of (await members.get(part)?.open()) ?? []) parser.write(decoder.write(chunk));
  parser.end();
}

/** The parts that a part refers to, by relationship id. */
export async function relationsOf(zip: Zip, part: string): Promise<Map<string | undefined, string>> {
  const { dir, base } = posix.parse(part);
  const targets = new Map<string | undefined, string>();
  await walkPart(zip, `${dir}/_rels/${base}.rels`, {
    open: (_, { Id, Target }) => Target && targets.set(Id, posix.resolve("/", dir, Target).slice(1)),
  });
  return targets;
}
