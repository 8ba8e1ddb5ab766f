import type { Extension, Parts } from "./extension.ts";

export const GRAPH_ACTIONS = [] as const;

export function wireGraph(_parts: Parts): Extension & { services: Record<never, never> } {
  return { services: {} };
}
