/** Mirrors tell people to set timeouts of decades, which overflow Node's timers. */
const LONGEST_SECONDS = 24 * 60 * 60;

export function readTimeoutSeconds(setting: string | undefined, fallback: number): number {
  const seconds = Number(setting);
  return seconds > 0 ? Math.min(seconds, LONGEST_SECONDS) : fallback;
}
