export const MINUTE_MS = 60_000;
export const DAY_MS = 86_400_000;

/** Times are stored as ISO 8601 in UTC, which sorts as text on both databases. */
export function timestamp(offsetMs = 0): string {
  return new Date(Date.now() + offsetMs).toISOString();
}
