import { hash } from "node:crypto";

/** A 132-bit content key. */
export function hashText(text: string): string {
  return hash("sha256", text, "base64url").slice(0, 22);
}

/** A whole number of 33 to 53 bits. Stored indexes hold these, so the function never changes. */
export function hashToNumber(text: string, bits: number): number {
  let [high, low] = [0x6a09e667, 0x3c6ef372];
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    high = Math.imul(high ^ unit, 0x9e3779b1);
    high ^= high >>> 15;
    low = Math.imul(low ^ unit, 0x85ebca77);
    low ^= low >>> 13;
  }
  high = scramble(high + low);
  low = scramble(low + high);
  return (high >>> (64 - bits)) * 2 ** 32 + low;
}

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}
