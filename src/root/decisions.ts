import type { Extension, Parts } from "./extension.ts";

export const DECISION_ACTIONS = [] as const;

export function wireDecisions(_parts: Parts): Extension & { services: Record<never, never> } {
  return { services: {} };
}
