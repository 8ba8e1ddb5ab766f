import { readdir, readFile, stat } from "node:fs/promises";
import { basename, join, sep } from "node:path";
import { buffer } from "node:stream/consumers";
import { BATCH, LONGEST_CAPTURE } from "../captures/index.ts";
import { decodeText } from "../readers/index.ts";
import { messageOf, OnrecordError, systemCodeOf } from "../text/errors.ts";

interface MarkdownFile {
  path: string;
  content: string;
}

const MARKDOWN = /\.(?:md|markdown)$/i;

/** A file's text in whatever encoding it was saved; `-` is standard input. */
export async function readImport(file: string): Promise<string> {
  try {
    return await decodeText(await bytesOf(file));
  } catch (error) {
    throw unreadable(file, error);
  }
}

export function readImportBytes(file: string): Promise<Buffer> {
  return bytesOf(file).catch((error: unknown) => {
    throw unreadable(file, error);
  });
}

function bytesOf(file: string): Promise<Buffer> {
  return file === "-" ? buffer(process.stdin) : readFile(file);
}

/** Reads every file before anything is sent. A folder's files keep their paths within it. */
export async function markdownBatches(
  paths: readonly string[],
  notice: (message: string) => void,
): Promise<MarkdownFile[][]> {
  const batches: MarkdownFile[][] = [];
  const taken = new Set<string>();
  let characters = 0;
  for (const given of paths) {
    for (const { file, path } of await filesAt(given)) {
      if (taken.has(path))
        throw new OnrecordError("invalid_input", `Two files would both be ${path}. Import the folder that holds both.`);
      taken.add(path);
      const content = await readImport(file);
      if (content.length > LONGEST_CAPTURE)
        throw new OnrecordError("too_large", `${file} is too long to import. Use \`onrecord add\` for it.`);
      if (!content.trim()) {
        notice(`${file} is empty, and was left out.`);
        continue;
      }
      const batch = batches.at(-1);
      characters += content.length;
      if (batch && batch.length < BATCH.files && characters <= BATCH.characters) batch.push({ path, content });
      else {
        batches.push([{ path, content }]);
        characters = content.length;
      }
    }
  }
  if (batches.length === 0)
    throw new OnrecordError(
      "invalid_input",
      "There is no Markdown to import. Name .md files, or a folder that has some.",
    );
  return batches;
}

async function filesAt(given: string): Promise<{ file: string; path: string }[]> {
  const stats = await stat(given).catch((error: unknown) => Promise.reject(unreadable(given, error)));
  if (stats.isDirectory()) {
    return (await readdir(given, { recursive: true }))
      .map((path) => path.replaceAll(sep, "/"))
      .filter((path) => MARKDOWN.test(path) && !/(?:^|\/)(?:\.|node_modules\/)/.test(path))
      .sort()
      .map((path) => ({ file: join(given, path), path }));
  }
  if (MARKDOWN.test(given)) return [{ file: given, path: basename(given) }];
  throw new OnrecordError(
    "invalid_input",
    `${given} is not Markdown. Say what it is with --kind, or use \`onrecord add\`, which reads many formats.`,
  );
}

function unreadable(file: string, error: unknown): OnrecordError {
  return new OnrecordError(
    "invalid_input",
    `Cannot read ${file}: ${systemCodeOf(error) === "ENOENT" ? "there is no such file" : messageOf(error)}. Check the path.`,
  );
}
