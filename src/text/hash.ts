import { hash } from "node:crypto";

/** A 132-bit content key. */
export function hashText(text: string): string {
  return hash("sha256", text, "base64url").slice(0, 22);
}
