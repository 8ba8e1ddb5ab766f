import { gzipSync } from "node:zlib";
import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { decodeText } from "./index.ts";

const WESTERN = "# Café\n\nThe “résumé” costs €5 – naïve, isn’t it?\n";
const JAPANESE = "# 経費\n\n申請は月末までにお願いします。\n";
const RUSSIAN = "Заявление на отпуск нужно подать за две недели. Руководитель отвечает в течение трёх дней.\n";

test.each([
  ...["utf-8", "utf-16le", "utf-16be"].flatMap((encoding) =>
    [WESTERN, JAPANESE].flatMap((text) => [true, false].map((addBOM) => ({ encoding, text, addBOM }))),
  ),
  { encoding: "utf-32le", text: WESTERN, addBOM: true },
  { encoding: "windows-1252", text: WESTERN, addBOM: false },
  { encoding: "windows-1252", text: "Zoë’s", addBOM: false },
  { encoding: "windows-1252", text: "Un élément", addBOM: false },
  { encoding: "shift_jis", text: JAPANESE, addBOM: false },
  { encoding: "shift_jis", text: "Meet in the 東京 office, at the 受付.\n", addBOM: false },
  { encoding: "windows-1251", text: RUSSIAN, addBOM: false },
])("reads $encoding (mark: $addBOM) with any line ending", async ({ encoding, text, addBOM }) => {
  for (const ending of ["\n", "\r\n", "\r"]) {
    expect(await decodeText(iconv.encode(text.replaceAll("\n", ending), encoding, { addBOM }))).toBe(text);
  }
});

test("keeps UTF-8 that has one damaged byte, a stray NUL or padding", async () => {
  expect(await decodeText(Buffer.concat([Buffer.from(JAPANESE), Buffer.of(0xe3)]))).toBe(`${JAPANESE}\uFFFD`);
  expect(await decodeText(Buffer.from(`a\0${WESTERN}`))).toBe(`a${WESTERN}`);
  expect(await decodeText(Buffer.from(WESTERN + "\0".repeat(500)))).toBe(WESTERN);
  expect(await decodeText(new Uint8Array())).toBe("");
});

test("leaves other line separators alone", async () => {
  expect(await decodeText(Buffer.from("a\fb\u2028c\u0085d"))).toBe("a\fb\u2028c\u0085d");
});

test.each([
  ["a PDF", Buffer.from("%PDF-1.7\n")],
  ["gzip", gzipSync(WESTERN)],
  ["binary data", Buffer.alloc(100)],
  ["binary data", Buffer.from(Array.from({ length: 4000 }, (_, index) => (index * index * 31 + index) % 251))],
])("refuses %s and names it", async (cause, bytes) => {
  await expect(decodeText(bytes)).rejects.toMatchObject({
    code: "invalid_input",
    message: expect.stringContaining(cause),
  });
});

test("gives clean text or its own error for any bytes", async () => {
  await fc.assert(
    fc.asyncProperty(fc.uint8Array({ maxLength: 200 }), async (bytes) => {
      await decodeText(bytes).then(
        (text) => expect(text).not.toMatch(/[\0\r]/),
        (error) => expect(error.code).toBe("invalid_input"),
      );
    }),
    { seed: 2, numRuns: 300 },
  );
});
