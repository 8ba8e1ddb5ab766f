import { OnrecordError } from "../text/errors.ts";
import type { LaneStatus } from "./lane.ts";

/** The status of a step whose model cannot serve. Any other failure is a real one, and is thrown on. */
export function unavailable(model: string, error: unknown): LaneStatus {
  if (error instanceof OnrecordError) return { status: "unavailable", model, reason: error.message };
  throw error;
}
