/** A cheap sign of whether a file has changed. */
export function stampOf({ size, mtimeMs, ctimeMs }: { size: number; mtimeMs: number; ctimeMs: number }): string {
  return `${size}:${mtimeMs}:${ctimeMs}`;
}
