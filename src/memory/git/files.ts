import { isUtf8 } from "node:buffer";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { renameOver } from "../../disk/index.ts";
import { decodeText } from "../../readers/index.ts";

/** Every Markdown file under a folder, by path. Hidden names and symbolic links are passed over. */
export async function readMarkdownFiles(root: string, folder = ""): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  for (const item of await readdir(join(root, folder), { withFileTypes: true })) {
    if (item.name.startsWith(".")) continue;
    const path = folder ? `${folder}/${item.name}` : item.name;
    if (item.isDirectory()) for (const file of await readMarkdownFiles(root, path)) files.set(...file);
    else if (item.isFile() && path.endsWith(".md")) files.set(path, await decode(await readFile(join(root, path))));
  }
  return files;
}

/** Whole or not at all, so that a crash never looks like a hand edit. Undefined removes the file. */
export async function putFile(root: string, path: string, text: string | undefined): Promise<void> {
  const file = join(root, path);
  if (text === undefined) return rm(file, { force: true });
  const draft = join(root, `.onrecord-${crypto.randomUUID()}.tmp`);
  await mkdir(dirname(file), { recursive: true });
  await writeFile(draft, text);
  await renameOver(draft, file);
}

/** What `putFile` leaves when it is killed. */
export async function removeDrafts(root: string): Promise<void> {
  for (const name of await readdir(root)) if (/^\.onrecord-.*\.tmp$/.test(name)) await rm(join(root, name));
}

/** Editors on Windows add a byte-order mark, or write UTF-16 or a code page. One odd file must not stop a run. */
async function decode(bytes: Buffer): Promise<string> {
  if (isUtf8(bytes)) return new TextDecoder().decode(bytes);
  return decodeText(bytes).catch(() => bytes.toString());
}
