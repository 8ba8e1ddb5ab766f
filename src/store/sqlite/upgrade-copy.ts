import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import type Database from "better-sqlite3";
import { putInPlace } from "../../disk/index.ts";
import { messageOf, OnrecordError } from "../../text/errors.ts";

const copyOf = (file: string): string => `${file}.before-upgrade`;

export function findUpgradeCopy(file: string): string | undefined {
  return existsSync(copyOf(file)) ? copyOf(file) : undefined;
}

/** Call it with the write lock held, so that the copy misses nothing and no other process is making one. */
export async function copyBeforeUpgrade(file: string, reader: Database.Database): Promise<void> {
  const draft = `${copyOf(file)}.partial`;
  const removeDraft = (): Promise<unknown> =>
    Promise.all(["", "-journal"].map((suffix) => rm(draft + suffix, { force: true })));
  try {
    await removeDraft();
    await putInPlace(copyOf(file), draft, () => reader.backup(draft));
  } catch (error) {
    throw new OnrecordError(
      "unavailable",
      `This release must upgrade the brain at ${file}, and could not copy it first (${messageOf(error)}). It is unchanged. Make room in its folder for a second copy, then try again.`,
      { cause: error },
    );
  }
}
