import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join, relative, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { decodeText } from "../../readers/index.ts";
import { systemCodeOf } from "../../text/errors.ts";

/** Later files win, so .onrecordignore can bring back what .gitignore leaves out. */
const IGNORE_FILES = [".gitignore", ".onrecordignore"];
const NEVER_KNOWLEDGE = [
  ...IGNORE_FILES,
  ...[".git", ".hg/", ".svn/", "node_modules/", ".venv/", "__pycache__/", ".obsidian/", ".trash/", ".DS_Store", "._*"],
  // What editors leave beside a file while it is open or being saved.
  ...["*~", ".*.sw?", "~$*", ".~lock.*", ".#*", "*.tmp", "*___jb_*___", "*.crdownload"],
];

/** The ignore rules in force in one folder, with git's meaning: deeper files override those above. */
export class IgnoreRules {
  readonly #layers: readonly { base: string; rules: Ignore }[];

  private constructor(layers: readonly { base: string; rules: Ignore }[]) {
    this.#layers = layers;
  }

  /** What applies to `root` from outside it: the defaults, and the ignore files above it in its repository. */
  static async above(root: string): Promise<IgnoreRules> {
    let inherited = new IgnoreRules([]);
    for (const folder of foldersAboveInRepository(root)) inherited = await inherited.within(folder);
    // Someone who names an ignored folder wants it read.
    const layers = inherited.#layers.filter((layer) => !new IgnoreRules([layer]).ignores(root, true));
    return new IgnoreRules([{ base: root, rules: ignore().add(NEVER_KNOWLEDGE) }, ...layers]);
  }

  /** Rejects when an ignore file exists and cannot be read: guessing could index what it was meant to keep out. */
  async within(folder: string): Promise<IgnoreRules> {
    const texts = await Promise.all(IGNORE_FILES.map((name) => readIgnoreFile(join(folder, name))));
    const patterns = texts.join("\n").split(/\r\n|\r|\n/);
    if (!patterns.some(Boolean)) return this;
    return new IgnoreRules([
      ...this.#layers,
      { base: folder, rules: ignore({ allowRelativePaths: true }).add(patterns) },
    ]);
  }

  ignores(absolute: string, isFolder: boolean): boolean {
    for (const { base, rules } of this.#layers.toReversed()) {
      const path = relative(base, absolute).split(sep).join("/") + (isFolder ? "/" : "");
      const { ignored, unignored } = rules.test(path.normalize("NFC"));
      if (ignored || unignored) return ignored;
    }
    return false;
  }
}

/** Outermost first; empty when `root` is the top of a repository or in none. */
function foldersAboveInRepository(root: string): string[] {
  const above: string[] = [];
  for (let folder = root; !existsSync(join(folder, ".git")); folder = dirname(folder)) {
    if (dirname(folder) === folder) return [];
    above.unshift(dirname(folder));
  }
  return above;
}

async function readIgnoreFile(file: string): Promise<string> {
  try {
    const bytes = await readFile(file);
    if (bytes.length === 0) return "";
    return (await decodeText(bytes)).normalize("NFC");
  } catch (error) {
    if (systemCodeOf(error) === "ENOENT" || systemCodeOf(error) === "EISDIR") return "";
    throw error;
  }
}
