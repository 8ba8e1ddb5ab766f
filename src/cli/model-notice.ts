import type { LaneStatus } from "../search/index.ts";

/** One line about every model that did not serve, or undefined when all did. */
export function modelNotice(lanes: Record<string, LaneStatus>): string | undefined {
  const degraded = Object.entries(lanes).filter(([, { status }]) => status !== "ok" && status !== "skipped");
  if (degraded.length === 0) return undefined;
  const reason = degraded.find(([, lane]) => lane.reason)?.[1].reason;
  const lost = degraded.filter(([, { status }]) => status !== "partial").map(([name]) => name);
  if (lost.length === 0) return `Note: ${reason}`;
  const anyModelServed = Object.values(lanes).some(
    ({ status, model }) => model && (status === "ok" || status === "partial"),
  );
  const effect = anyModelServed ? `working without the ${lost.join(" and ")} step` : "working on keywords alone";
  return reason ? `Note: ${effect}. ${reason}` : `Note: ${effect}, because models are turned off.`;
}
