import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type LocalBrain, openBrain } from "../../../src/index.ts";
import type { RawPage } from "./adapter.ts";

export const SOURCE = "world";
/** Enough passages to hold five different pages. */
export const PASSAGES = 50;

export const slugOf = (path: string): string => path.replace(/\.md$/, "");

export interface ScratchBrain {
  brain: LocalBrain;
  env: NodeJS.ProcessEnv;
  close(): Promise<void>;
}

/** A new SQLite brain that holds the pages. Three adapters use it, so they share their passages and embedder. */
export async function scratchBrain(pages: readonly RawPage[]): Promise<ScratchBrain> {
  const scratch = await mkdtemp(join(tmpdir(), "onrecord-bench-"));
  const env = {
    ...process.env,
    ONRECORD_HOME: join(scratch, "brain"),
    ONRECORD_DATABASE_URL: undefined,
    ONRECORD_VECTOR_CACHE: process.env.ONRECORD_VECTOR_CACHE ?? join(import.meta.dirname, "../output/vectors"),
  };
  const brain = await openBrain({ env });
  const close = async (): Promise<void> => {
    await brain.close();
    await rm(scratch, { recursive: true, force: true });
  };
  try {
    // A folder is read in name order, so the pages arrive in instalments for their order to count.
    const instalment = Math.ceil(pages.length / 8);
    for (const [at, { slug, markdown }] of pages.entries()) {
      const file = join(scratch, SOURCE, `${slug}.md`);
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, markdown);
      if ((at + 1) % instalment === 0 || at === pages.length - 1)
        await brain.call("add_folder", { path: join(scratch, SOURCE) });
    }
  } catch (error) {
    await close();
    throw error;
  }
  return { brain, env, close };
}
