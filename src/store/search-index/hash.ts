import { hashToNumber } from "../../text/hash.ts";

/** How the index names a passage's vector. */
export function hashVectorKey(key: string): number {
  return hashToNumber(key, 53);
}
