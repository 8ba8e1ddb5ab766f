/** The groups of items that all lead to one another (Kosaraju), without recursion since chains may be long. */
export function cyclesAmong<Item>(
  items: readonly Item[],
  next: (item: Item) => Item[],
  previous: (item: Item) => Item[],
): Item[][] {
  const seen = new Set<Item>();
  const finished: Item[] = [];
  const stack = items.map((item) => ({ item, leaving: false }));
  for (let step = stack.pop(); step; step = stack.pop()) {
    if (step.leaving) finished.push(step.item);
    else if (!seen.has(step.item)) {
      seen.add(step.item);
      stack.push({ item: step.item, leaving: true }, ...next(step.item).map((item) => ({ item, leaving: false })));
    }
  }
  const groups: Item[][] = [];
  for (const root of finished.reverse()) {
    if (!seen.delete(root)) continue;
    const group = [root];
    for (const item of group) group.push(...previous(item).filter((other) => seen.delete(other)));
    if (group.length > 1) groups.push(group);
  }
  return groups;
}
