/** A range of a text that must not be kept. `end` is exclusive. */
export interface Secret {
  start: number;
  end: number;
  kind: string;
}

export const MARKER_START = "[redacted:";

/** What stands in for `secret`. Its line breaks survive, so that citations still match the user's own file. */
export function redact(secret: string, kind: string): string {
  return `${MARKER_START}${kind}]${secret.replace(/[^\r\n\u2028\u2029]+/g, "")}`;
}
