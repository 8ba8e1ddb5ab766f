import type { Found } from "../extracted.ts";

/** `avoid` gives the paths that stopped an earlier attempt, with their reasons. */
export type Request =
  | { type: "open"; path: string; content: string | Uint8Array; scratch: string; avoid: Map<string, string> }
  | { type: "next" };

export type Reply = { type: "parsing"; path: string } | { type: "found"; found: Found[]; done: boolean };
