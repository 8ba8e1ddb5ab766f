import type { Reading } from "../language/lexicon.ts";
import type { LinkDetails, Reference } from "../records.ts";

/** A link before it has been given its quote. */
export interface Statement extends LinkDetails {
  type: string;
  confidence: number;
  declared?: boolean;
  starts?: string;
  ends?: string;
}

/** One participant: its candidates, likeliest first. */
export type Party = Reference[];

/** States a reading between each doer (or bearer of a noun) and each other party. */
export function statementsOf(
  { type, inverse }: Reading,
  doers: readonly Party[],
  others: readonly Party[],
  rest: Omit<Statement, "type" | "subject" | "object">,
): Statement[] {
  if (type.permanent && (rest.standing === "past" || rest.standing === "ended"))
    rest = { ...rest, standing: "current" };
  return doers.flatMap((doer) =>
    others
      .filter((other) => doer.length > 0 && other.length > 0 && [...doer, ...other].some(({ name }) => name))
      .map((other) => ({ ...rest, type: type.name, subject: inverse ? other : doer, object: inverse ? doer : other })),
  );
}
