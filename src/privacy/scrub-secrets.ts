import { findKnownTokens } from "./known-tokens.ts";
import { findLogins } from "./logins.ts";
import { findNamedSecrets } from "./named-secrets.ts";
import { findPrivateKeys } from "./private-keys.ts";
import { redact, type Secret } from "./secret.ts";
import { findTableSecrets } from "./table-secrets.ts";

/** Most specific first: when two finders agree on a range, the earlier one names it. */
const FINDERS = [findPrivateKeys, findKnownTokens, findLogins, findNamedSecrets, findTableSecrets];

/** Removing one secret can bare another that was glued to it. The limit keeps a contrived chain of them linear. */
const MAX_PASSES = 5;

/**
 * Replaces each secret with `[redacted:KIND]`. Everything else, line breaks included, stays as it was.
 * Takes time in proportion to the length of any input.
 */
export function scrubSecrets(text: string): string {
  let current = text;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const secrets = mergeOverlaps(FINDERS.flatMap((find) => find(current)));
    if (secrets.length === 0) break;
    current = redactAll(current, secrets);
  }
  return current;
}

function mergeOverlaps(secrets: Secret[]): Secret[] {
  const merged: Secret[] = [];
  for (const secret of secrets.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else merged.push(secret);
  }
  return merged;
}

function redactAll(text: string, secrets: Secret[]): string {
  const parts: string[] = [];
  let position = 0;
  for (const { start, end, kind } of secrets) {
    parts.push(text.slice(position, start), redact(text.slice(start, end), kind));
    position = end;
  }
  parts.push(text.slice(position));
  return parts.join("");
}
