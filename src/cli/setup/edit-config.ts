import { existsSync } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { applyEdits, findNodeAtLocation, modify, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { OnrecordError } from "../../text/errors.ts";
import { readTextFile, replaceFile } from "../files.ts";

/** Sets one entry of a JSON file that belongs to another program. Its comments and other entries stay as they are. */
export async function setConfigEntry(file: string, [section, name]: [string, string], value: unknown): Promise<void> {
  const exists = existsSync(file);
  // Dotfiles are often links into a repository, and must stay so.
  const target = exists ? await realpath(file) : file;
  const stored = exists ? readTextFile(target) : "";
  const text = stored.trim() === "" ? "{}\n" : stored;

  const problem = problemWith(text, section);
  if (problem)
    throw new OnrecordError("conflict", `${file} was left as it is: ${problem}. Mend it, then run setup again.`);

  const edits = modify(text, [section, name], value, { formattingOptions: { insertSpaces: true, tabSize: 2 } });
  await replaceFile(target, applyEdits(text, edits), exists ? (await stat(target)).mode : 0o600);
}

function problemWith(text: string, section: string): string | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split("\n").length;
    return `it is not valid JSON (${printParseErrorCode(errors[0].error)} on line ${line})`;
  }
  if (root?.type !== "object") return "it is not a JSON object";
  const servers = findNodeAtLocation(root, [section]);
  return servers && servers.type !== "object" ? `its "${section}" is not an object` : undefined;
}
