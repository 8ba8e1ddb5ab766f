import { isUtf8 } from "node:buffer";
import yauzl from "yauzl";
import { asShiftJis, decodeAs } from "../decode-text.ts";
import type { Input } from "../extracted.ts";
import { LIMITS } from "../limits.ts";
import { refusal } from "../refusal.ts";

export interface Zip {
  /** By their names within the archive. */
  members: Map<string, Input>;
  close(): void;
}

/** Checks the declared sizes before anything is expanded; yauzl then holds each member to its own. */
export async function openZip(content: string | Buffer, size: number): Promise<Zip> {
  const options = { lazyEntries: true, autoClose: false, decodeStrings: false };
  const zip = await (typeof content === "string"
    ? yauzl.openPromise(content, options)
    : yauzl.fromBufferPromise(content, options));
  try {
    if (zip.entryCount > LIMITS.members) throw refusal(`more than ${LIMITS.members} members; split it`);
    const members = new Map<string, Input>();
    let expanded = 0;
    let isJapanese = false;
    for await (const entry of zip.eachEntry()) {
      // Many tools write UTF-8 names without setting the flag that says so, and Japanese Windows writes Shift-JIS.
      const isUnicode = isUtf8(entry.fileNameRaw);
      if (!isUnicode && !isJapanese) isJapanese = (await asShiftJis(entry.fileNameRaw)) !== undefined;
      const raw =
        isJapanese && !isUnicode ? Buffer.from(await decodeAs(entry.fileNameRaw, "shift_jis")) : entry.fileNameRaw;
      const flags = entry.generalPurposeBitFlag | (isUnicode || isJapanese ? 0x800 : 0);
      const name = yauzl.getFileNameLowLevel(flags, raw, entry.extraFields, false);
      if (name.endsWith("/")) continue;
      const plain = name
        .split("/")
        .filter((part) => !/^\.{0,2}$/.test(part))
        .join("/")
        .replaceAll("\0", "");
      const path = members.has(plain) ? plain.replace(/[^/]*$/, (last) => `${members.size}-${last}`) : plain;
      expanded += entry.uncompressedSize;
      members.set(path, {
        path,
        size: entry.uncompressedSize,
        async open() {
          if (entry.isEncrypted()) throw refusal("encrypted; pack it again without a password");
          if (!entry.canDecodeFileData()) throw refusal("compressed by a method other than Deflate; pack it again");
          return zip.openReadStreamPromise(entry);
        },
      });
    }
    if (expanded > Math.max(LIMITS.harmlessExpansionBytes, size * LIMITS.expansionRatio)) {
      throw refusal(`expands to more than ${LIMITS.expansionRatio} times its size; unpack it and add what you need`);
    }
    return { members, close: () => zip.close() };
  } catch (error) {
    zip.close();
    throw error;
  }
}
