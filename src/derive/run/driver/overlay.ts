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
    const showing: T[] = [];
    // Where the items of one layer overlap, the one that began first keeps the time.
    let reached = -Infinity;
    for (const item of layer.toSorted(byStart)) {
      const start = Math.max(item.start, reached);
      if (item.end <= start) continue;
      reached = item.end;
      for (const hole of holesIn({ start, end: item.end }, shown)) showing.push(cutTo(hole, item));
    }
    if (showing.length > 0) shown = shown.concat(showing).sort(byStart);
  }
  return shown;
}

export const byStart = (a: Interval, b: Interval): number => a.start - b.start;

/** The part of an item that is within a span. An item that is wholly within it is not copied. */
function cutTo<T extends Interval>({ start, end }: Interval, item: T): T {
  if (item.start >= start && item.end <= end) return item;
  return { ...item, start: Math.max(start, item.start), end: Math.min(end, item.end) };
}

/** Cuts the items down to a span. The items must be in time order and must not overlap. */
export function within<T extends Interval>(span: Interval, items: readonly T[]): T[] {
  const from = firstIndexWhere(items, ({ end }) => end > span.start);
  const to = firstIndexWhere(items, ({ start }) => start >= span.end);
  return items.slice(from, to).map((item) => cutTo(span, item));
}

/** Returns the parts of a span that no item covers. The items must be in time order and must not overlap. */
export function holesIn(span: Interval, items: readonly Interval[]): Interval[] {
  const holes: Interval[] = [];
  let start = span.start;
  for (let at = firstIndexWhere(items, ({ end }) => end > span.start); start < span.end; at++) {
    const end = Math.min(items[at]?.start ?? Infinity, span.end);
    if (end > start) holes.push({ start, end });
    start = items[at]?.end ?? Infinity;
  }
  return holes;
}
