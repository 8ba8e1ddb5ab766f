import { OnrecordError } from "../text/errors.ts";

/** Why a file is not read, as the sync report words it: the cause, then the next step. */
export function refusal(reason: string): OnrecordError {
  return new OnrecordError("invalid_input", reason);
}
