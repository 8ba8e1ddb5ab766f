export function* inBatches<T>(items: readonly T[], size: number): Generator<T[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** Groups keep the order in which their keys first appear. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** In the time that the smaller set takes. */
export function sharedBy<T>(some: ReadonlySet<T>, others: ReadonlySet<T>): T[] {
  const [fewer, more] = some.size < others.size ? [some, others] : [others, some];
  return [...fewer].filter((item) => more.has(item));
}
