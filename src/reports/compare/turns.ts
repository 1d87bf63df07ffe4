// Finds the points at which a series of values moved to another level. It works on ranks, so a few very slow commits
// are not mistaken for such a move.
import { median } from "../../core/collections.js";
import type { TrendCommit } from "./report.js";

export interface Split {
  /** The index of the first value at the new level. */
  at: number;
  shape: "step" | "drift";
}

/** With fewer values than this on one side, a change is a passing incident and not a new level. */
const LEAST_RUN = 5;
/** The Mann-Whitney score that the best split must reach. It is set high because every possible split is tried. */
const LEAST_SCORE = 3.3;
/** The shortest series that can reach that score. */
export const LEAST_COMMITS = 16;
/** The least ratio between the medians of the two sides. */
const LEAST_SHIFT = Math.log(1.3);
/** This many values on each side of a split are used to tell a sudden step from a gradual drift. */
const NEAR = 10;
const DEPTH = 3;

export const canTurnInTime = (commits: readonly TrendCommit[]): boolean =>
  commits.filter(({ durationMs }) => durationMs !== null).length >= LEAST_COMMITS;

/** Finds the points at which the values move to another level, and returns them in order. */
export function findSplits(values: readonly number[], depth = DEPTH): Split[] {
  const rough = depth > 0 ? roughSplit(values) : null;
  if (rough === null) return [];
  const reach = Math.min(NEAR, Math.max(3, Math.floor(values.length / 8)));
  const at = sharpened(values, rough, reach);
  const shiftAt = (from: number, to: number): number =>
    shift(values.slice(Math.max(0, from), at), values.slice(at, to));
  const whole = shiftAt(0, values.length);
  if (whole >= LEAST_SHIFT && shiftAt(at - reach, at + reach) < whole / 2) return [{ at, shape: "drift" }];

  const earlier = findSplits(values.slice(0, at), depth - 1);
  const later = findSplits(values.slice(at), depth - 1).map((each) => ({ ...each, at: each.at + at }));
  // Each split is judged between its neighbours. A level that came and went would hide in the median of a whole side.
  const stands = shiftAt(earlier.at(-1)?.at ?? 0, later[0]?.at ?? values.length) >= LEAST_SHIFT;
  return stands ? [...earlier, { at, shape: "step" }, ...later] : [...earlier, ...later];
}

function roughSplit(values: readonly number[]): number | null {
  const n = values.length;
  let best = { at: 0, score: 0 };
  let rankSum = 0;
  for (const [index, rank] of rankValues(values).entries()) {
    rankSum += rank;
    const at = index + 1;
    if (at < LEAST_RUN || n - at < LEAST_RUN) continue;
    const score = Math.abs(rankSum - (at * (n + 1)) / 2) / Math.sqrt((at * (n - at) * (n + 1)) / 12);
    if (score > best.score) best = { at, score };
  }
  return best.score >= LEAST_SCORE ? best.at : null;
}

/** Ranks find a level but blur its edge. This moves the split to where the fewest values lie on the wrong side. */
function sharpened(values: readonly number[], rough: number, reach: number): number {
  const first = logMedian(values.slice(Math.max(0, rough - 2 * reach), rough));
  const second = logMedian(values.slice(rough, rough + 2 * reach));
  let best = { at: rough, lead: -Infinity };
  let lead = 0;
  for (let at = Math.max(LEAST_RUN, rough - reach); at <= Math.min(values.length - LEAST_RUN, rough + reach); at++) {
    if (lead > best.lead) best = { at, lead };
    lead += Math.sign((Math.log1p(values[at] ?? 0) - (first + second) / 2) * (first - second));
  }
  return first === second ? rough : best.at;
}

const logMedian = (values: readonly number[]): number => Math.log1p(median(values) ?? 0);
const shift = (a: readonly number[], b: readonly number[]): number => Math.abs(logMedian(a) - logMedian(b));

/** Ranks the values, starting from 1. Equal values share the mean of their ranks. */
function rankValues(values: readonly number[]): number[] {
  const places = new Map<number, { first: number; last: number }>();
  for (const [index, value] of Float64Array.from(values).sort().entries()) {
    places.set(value, { first: places.get(value)?.first ?? index, last: index });
  }
  return values.map((value) => {
    const { first = 0, last = 0 } = places.get(value) ?? {};
    return (first + last) / 2 + 1;
  });
}
