import { type ChildProcessByStdio, spawn } from "node:child_process";
import type { Readable } from "node:stream";

const COMMIT_MARK = "\u0001";
const LOG_ARGUMENTS = ["log", "--no-show-signature", "--no-renames", "--relative", "--name-only", "-z"];

/** The date of each file's last commit, from one `git log` that is read only as far as needed. */
export class GitDates {
  readonly #folder: string;
  readonly #dates = new Map<string, string>();
  #git: ChildProcessByStdio<null, Readable, null> | undefined;
  #entries: AsyncGenerator<[path: string, date: string]> | undefined;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Undefined for an untracked file, outside a repository, or without git. */
  async of(path: string): Promise<string | undefined> {
    this.#entries ??= this.#readLog();
    while (!this.#dates.has(path)) {
      const { done, value } = await this.#entries.next();
      if (done) break;
      if (!this.#dates.has(value[0])) this.#dates.set(...value);
    }
    return this.#dates.get(path);
  }

  close(): void {
    this.#git?.stdout.destroy();
    this.#git?.kill();
  }

  async *#readLog(): AsyncGenerator<[path: string, date: string]> {
    this.#git = spawn("git", ["-C", this.#folder, ...LOG_ARGUMENTS, "--format=%x01%as", "--", "."], {
      stdio: ["ignore", "pipe", "ignore"],
    }).on("error", () => {});
    let date = "";
    let rest = "";
    for await (const chunk of this.#git.stdout.setEncoding("utf8")) {
      const fields = `${rest}${chunk}`.split("\0");
      rest = fields.pop() ?? "";
      for (const field of fields.map((text) => text.replace(/^\n/, ""))) {
        if (field.startsWith(COMMIT_MARK)) date = field.slice(1);
        else if (/^\d{4}-\d\d-\d\d$/.test(date)) yield [field, date];
      }
    }
  }
}
