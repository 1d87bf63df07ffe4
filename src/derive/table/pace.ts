// Measures how often instants start, and how long they take.

import { maxBy, present } from "../../core/collections.js";
import type { EpochMs, Millis } from "../../core/units.js";
import type { Instant } from "../../readers/hudi/table.js";

/** The time from each start to the next. Those that are unknown are left out. */
export function gapsBetween(items: readonly { start: EpochMs | null }[]): Millis[] {
  const starts = items.map(({ start }) => start).filter(present);
  return starts.slice(1).map((start, index) => start - (starts[index] as EpochMs));
}

const took = ({ start, end }: Instant): Millis => (start === null || end === null ? 0 : end - start);

/** The longest that any of them took from request to completion; 0 if none is known. */
export const longestDuration = (instants: Instant[]): Millis => maxBy(instants.map(took), (ms) => ms) ?? 0;
