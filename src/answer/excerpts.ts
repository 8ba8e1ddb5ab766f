import { groupBy } from "../text/lists.ts";
import type { Excerpt } from "./claims.ts";
import type { Unit } from "./units.ts";

/** The best units that fit in `budget` characters, then the lines that introduce them where there is room. */
export function fitUnits(ranked: readonly Unit[], budget: number): Unit[] {
  const chosen: Unit[] = [];
  let room = budget;
  const take = (unit: Unit): void => {
    const opensPassage = !chosen.some(({ hit }) => hit === unit.hit);
    const notices = opensPassage && unit.hit.notices.length > 0 ? unit.hit.notices.join("; ").length + 3 : 0;
    const length = unit.text.length + 1 + notices;
    if ((length > room && chosen.length > 0) || chosen.some(({ text }) => text === unit.text)) return;
    chosen.push(unit);
    room -= length;
  };
  for (const unit of ranked) take(unit);
  for (const { leadIn } of [...chosen]) if (leadIn) take(leadIn);
  return chosen;
}

/** The best unit's passage comes first. Within a passage, units keep their order and neighbours are joined. */
export function excerptsOf(units: readonly Unit[]): Excerpt[] {
  const excerpts: Excerpt[] = [];
  for (const [hit, own] of groupBy(units, (unit) => unit.hit)) {
    let previous: Unit | undefined;
    for (const unit of own.sort((a, b) => a.position - b.position)) {
      const open = previous?.position === unit.position - 1 ? excerpts.at(-1) : undefined;
      if (open) {
        open.text += (previous?.block === unit.block && unit.block.kind !== "code" ? " " : "\n") + unit.text;
        open.lines = [open.lines[0], unit.block.lines[1]];
      } else excerpts.push({ hit, lines: unit.block.lines, text: unit.text });
      previous = unit;
    }
  }
  return excerpts;
}
