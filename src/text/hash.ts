import { createHash } from "node:crypto";

/** A 132-bit content key. */
export function hashText(text: string): string {
  return createHash("sha256").update(text).digest("base64url").slice(0, 22);
}
