import { isUtf8 } from "node:buffer";
import { OnrecordError } from "../text/errors.ts";

const SAMPLE_BYTES = 16_384;

const SIGNATURES: [start: string, kind: string][] = [
  ["%PDF-", "a PDF"],
  ["PK\x03\x04", "a ZIP archive or an Office document"],
  ["\xd0\xcf\x11\xe0", "an Office document"],
  ["\x1f\x8b", "a gzip archive"],
  ["\x89PNG", "a PNG image"],
  ["\xff\xd8\xff", "a JPEG image"],
];

/** Finds a text file's encoding and gives its text, with LF line ends and without NUL or a byte-order mark. */
export async function decodeText(bytes: Uint8Array): Promise<string> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const start = buffer.toString("latin1", 0, 8);
  const kind = SIGNATURES.find(([signature]) => start.startsWith(signature))?.[1];
  if (kind) throw notText(`it is ${kind}`);

  const text = (await decodeWide(buffer, start)) ?? (isUtf8(buffer) ? buffer.toString() : await decodeLegacy(buffer));
  if (looksBinary(text)) throw notText("it holds binary data");
  return text
    .replaceAll("\0", "")
    .replace(/^\uFEFF+/, "")
    .replace(/\r\n?/g, "\n");
}

function notText(cause: string): OnrecordError {
  return new OnrecordError("invalid_input", `Not a text file: ${cause}. Save it as text, or correct its extension.`);
}

async function decodeWide(buffer: Buffer, start: string): Promise<string | undefined> {
  if (start.startsWith("\xff\xfe\0\0") || start.startsWith("\0\0\xfe\xff")) return decodeAs(buffer, "utf-32");
  if (start.startsWith("\xff\xfe")) return decodeAs(buffer, "utf-16le");
  if (start.startsWith("\xfe\xff")) return decodeAs(buffer, "utf-16be");

  // Without a mark, UTF-16 shows in the zero byte beside each ASCII character, always on the same side.
  const sample = buffer.subarray(0, SAMPLE_BYTES);
  if (!sample.includes(0)) return undefined;
  let little = 0;
  let big = 0;
  for (let at = 0; at + 1 < sample.length; at += 2) {
    if (sample[at] !== 0 && sample[at + 1] === 0) little++;
    if (sample[at] === 0 && sample[at + 1] !== 0) big++;
  }
  const isMostlyAscii = Math.max(little, big) > sample.length / 8;
  if (little === big || (!isMostlyAscii && isUtf8(buffer))) return undefined;
  const text = await decodeAs(buffer, little > big ? "utf-16le" : "utf-16be");
  const oddCharacters = count(text.slice(0, SAMPLE_BYTES), /[\p{Cs}\p{Co}\p{Cn}]/gu);
  return oddCharacters <= sample.length / 1000 ? text : undefined;
}

async function decodeLegacy(buffer: Buffer): Promise<string> {
  const lossy = buffer.toString();
  const damaged = count(lossy, /\uFFFD/g);
  if (count(lossy, /[\u0080-\uFFFC]/g) > 2 * damaged) return lossy;

  // Statistical detection is unreliable on short or mostly English files, so two firmer signs come first.
  const japanese = await asShiftJis(buffer);
  if (japanese) return japanese;
  const western = await decodeAs(buffer, "windows-1252");
  if (count(western, /[\u0080-\uFFFF]{4}/g) * 16 < count(western, /[\u0080-\uFFFF]/g)) return western;

  const { default: chardet } = await import("chardet");
  const encoding = chardet.detect(buffer.subarray(0, 4 * SAMPLE_BYTES)) ?? "";
  return /^(?:Shift_JIS|EUC-..|GB18030|Big5|KOI8-R|windows-125[1356]|ISO-8859-[5-8])$/.test(encoding)
    ? decodeAs(buffer, encoding)
    : western;
}

/** The text, if it reads as Japanese in that encoding. */
export async function asShiftJis(buffer: Buffer): Promise<string | undefined> {
  const text = await decodeAs(buffer, "shift_jis");
  // Misread accents also give kanji, but in the middle of Latin words.
  const hasKanjiWords = /[一-龯]{2}/.test(text) && !/[a-z][一-龯]|[一-龯][a-z]|[｡-ﾟ]/i.test(text);
  return !text.includes("\uFFFD") && (/[ぁ-ヶ]/.test(text) || hasKanjiWords) ? text : undefined;
}

export async function decodeAs(buffer: Buffer, encoding: string): Promise<string> {
  const { default: iconv } = await import("iconv-lite");
  return iconv.decode(buffer, encoding);
}

/** Tolerates a stray control character, and the NUL padding that an interrupted write leaves at the end. */
function looksBinary(text: string): boolean {
  let end = Math.min(text.length, SAMPLE_BYTES);
  if (!/[^\t-\r -\uffff]/.test(text.slice(0, end))) return false;
  while (end > 0 && text[end - 1] === "\0") end--;
  if (end === 0) return text.length > 0;
  let controls = 0;
  for (let at = 0; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code < 8 || (code > 13 && code < 32 && code !== 27)) controls++;
  }
  return controls > 2 && controls > end / 25;
}

function count(text: string, pattern: RegExp): number {
  let matches = 0;
  while (pattern.test(text)) matches++;
  return matches;
}
