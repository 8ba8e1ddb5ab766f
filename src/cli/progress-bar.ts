import type { Progress } from "../text/progress.ts";
import { printable } from "./terminal.ts";

const BAR_WIDTH = 20;
/** Quick steps pass in silence. */
const QUIET_MS = 400;
const REDRAW_MS = { terminal: 100, log: 5000 };

/** One line on a terminal; in a log, a line every few seconds. */
export class ProgressBar {
  readonly #stream: NodeJS.WriteStream;
  #current: { step: string; startedAt: number; startedFrom: number; drawnAt?: number } | undefined;
  #onScreen = false;

  constructor(stream: NodeJS.WriteStream) {
    this.#stream = stream;
  }

  update(progress: Progress): void {
    const now = performance.now();
    if (this.#current?.step !== progress.step)
      this.#current = { step: progress.step, startedAt: now, startedFrom: progress.done };
    const { startedAt, startedFrom, drawnAt } = this.#current;
    const finished = progress.done >= progress.total;
    // A download is announced however quick: people should know when the network is used.
    const due =
      drawnAt === undefined
        ? progress.unit === "bytes" || (now - startedAt > QUIET_MS && !finished)
        : finished || now - drawnAt > REDRAW_MS[this.#stream.isTTY ? "terminal" : "log"];
    if (!due) return;
    this.#current.drawnAt = now;

    const perMs = (progress.done - startedFrom) / (now - startedAt);
    const left =
      perMs > 0 && Number.isFinite(progress.total) && !finished ? (progress.total - progress.done) / perMs : undefined;
    this.#draw(progress, `${amounts(progress)}${left === undefined ? "" : `, ${duration(left)} left`}`);
    if (finished) {
      this.#current = undefined;
      this.clear();
    }
  }

  clear(): void {
    if (this.#onScreen) this.#stream.write("\r\u001b[K");
    this.#onScreen = false;
  }

  #draw({ step, done, total }: Progress, figures: string): void {
    if (!this.#stream.isTTY) {
      this.#stream.write(`${printable(step)}: ${figures}\n`);
      return;
    }
    const filled = Math.round(BAR_WIDTH * Math.min(1, done / total || 0));
    const tail = ` ${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${figures}`;
    const room = (this.#stream.columns || 80) - 1;
    const line = printable(step).slice(0, Math.max(10, room - tail.length)) + tail;
    this.#stream.write(`\r${line.slice(0, room)}\u001b[K`);
    this.#onScreen = true;
  }
}

function amounts({ done, total, unit }: Progress): string {
  if (unit !== "bytes") return Number.isFinite(total) ? `${done}/${total}` : `${done}`;
  const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(0);
  return Number.isFinite(total) ? `${megabytes(done)}/${megabytes(total)} MB` : `${megabytes(done)} MB`;
}

function duration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 90) return `${seconds} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
