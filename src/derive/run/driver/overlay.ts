// Operations on lists of time intervals: stacking them, cutting them to a span, and finding the holes between them.

import type { Interval } from "../../../core/units.js";
import { firstIndexWhere } from "../lookups.js";

/**
 * Stacks layers of time intervals, with the first layer on top, and returns the parts that remain visible. The result
 * is in time order and has no overlaps.
 */
export function overlay<T extends Interval>(layers: readonly (readonly T[])[]): T[] {
  let shown: T[] = [];
  for (const layer of layers) {
    const above = shown;
    const showing = flatten(layer).flatMap((item) => holesIn(item, above).map((hole) => ({ ...item, ...hole })));
    shown = [...above, ...showing].sort(byStart);
  }
  return shown;
}

export const byStart = (a: Interval, b: Interval): number => a.start - b.start;

/** Where items overlap, the one that began first keeps the time. */
function flatten<T extends Interval>(items: readonly T[]): T[] {
  let reached = -Infinity;
  return items.toSorted(byStart).flatMap((item) => {
    const start = Math.max(item.start, reached);
    if (item.end <= start) return [];
    reached = item.end;
    return [{ ...item, start }];
  });
}

/** Cuts the items down to a span. The items must be in time order and must not overlap. */
export function within<T extends Interval>({ start, end }: Interval, items: readonly T[]): T[] {
  const from = firstIndexWhere(items, (item) => item.end > start);
  const to = firstIndexWhere(items, (item) => item.start >= end);
  return items
    .slice(from, to)
    .map((item) => ({ ...item, start: Math.max(start, item.start), end: Math.min(end, item.end) }));
}

/** Returns the parts of a span that no item covers. The items must be in time order and must not overlap. */
export function holesIn(span: Interval, items: readonly Interval[]): Interval[] {
  const inside = within(span, items);
  return [...inside.map(({ start }) => start), span.end]
    .map((end, at) => ({ start: inside[at - 1]?.end ?? span.start, end }))
    .filter(({ start, end }) => end > start);
}
