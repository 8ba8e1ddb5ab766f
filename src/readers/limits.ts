import { OnrecordError } from "../text/errors.ts";

const MB = 2 ** 20;

/** docs/formats.md states these. */
export const LIMITS = {
  textBytes: 64 * MB,
  /** A PDF, an Office file or one message, which their parsers hold whole. */
  documentBytes: 256 * MB,
  /** A mailbox or an archive, which is read piece by piece. */
  collectionBytes: 16_384 * MB,
  /** Deflate reaches about 1,000 on a run of one byte, and about 30 on a repetitive sheet. */
  expansionRatio: 200,
  /** Less than this may expand at any ratio. */
  harmlessExpansionBytes: 64 * MB,
  members: 500_000,
  nesting: 5,
  /** PostgreSQL cannot index a row much longer than this. */
  pathBytes: 2000,
};

export function longPathReason(path: string): string | undefined {
  return Buffer.byteLength(path) > LIMITS.pathBytes
    ? `its path is longer than ${LIMITS.pathBytes} bytes; shorten it`
    : undefined;
}

export function refuseLarger(bytes: number, limit: number, what = "larger"): void {
  if (bytes > limit) throw new OnrecordError("too_large", `${what} than ${limit / MB} MB; split it into smaller files`);
}
