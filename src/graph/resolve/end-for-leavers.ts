import type { Entity, Fact } from "./graph.ts";
import type { NameIndex } from "./name-index.ts";

const POSTS = new Set(["member_of", "leads", "owns", "reports_to"]);

/** Someone who has left holds no post inside the organisation, whatever the pages that nobody updated still say. */
export function endForLeavers(facts: readonly Fact[], names: NameIndex): Fact[] {
  const hasLeft = ({ page }: Entity): boolean =>
    page?.left !== undefined && names.named(page.left).entities.every(({ kind }) => kind === "company");
  return facts.map((fact) =>
    fact.status === "current" &&
    POSTS.has(fact.type) &&
    fact.object.kind !== "company" &&
    [fact.subject, fact.object].some(hasLeft)
      ? { ...fact, status: "ended" }
      : fact,
  );
}
