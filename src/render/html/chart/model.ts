// Things over time, in lanes. The page draws a chart once for readers without scripts, and its script draws it again on zoom.
import type { Interval } from "../../../core/units.js";
import type { Fill } from "../legend.js";

export interface ChartMark extends Interval {
  fill: Fill;
  /** Written in the mark where there is room. */
  label?: string;
  /** Shown on hover. A stage has none: its own is made from its details. */
  tip?: string;
  /** An index into the chart's stages. */
  stage?: number;
  instant?: string;
}

export const pinAt = (time: number): Interval => ({ start: time, end: time });

export interface Row {
  /** `pins` mark moments, and keep their size at any zoom. */
  shape: "thin" | "thick" | "pins";
  /** By start. */
  marks: ChartMark[];
}

export interface Lane {
  label: string;
  rows: Row[];
}

/** The length of one step, on an axis of named steps. */
export const STEP = 1000;

export interface Chart extends Interval {
  title: string;
  /** Whether the axis counts from `start` or shows the time in UTC, or else the names of its steps, from 0. */
  axis: "elapsed" | "clock" | string[];
  lanes: Lane[];
  /** Written below the chart. */
  note?: string;
  /** The part of the run that the user asked about, which is shaded. */
  focus?: Interval;
  /** The mean number of cores in each of equal parts of an interval. */
  cores?: Interval & { busy: number[]; available: number[] };
}

/** Deals marks into rows so that none overlaps another. What does not fit in `most` rows shares the last. */
export function dealIntoRows(marks: ChartMark[], shape: Row["shape"], most: number): Row[] {
  const rows: (Row & { free: number })[] = [];
  for (const mark of marks.toSorted((a, b) => a.start - b.start)) {
    let row = rows.find(({ free }) => free <= mark.start) ?? rows[most - 1];
    if (!row) {
      row = { shape, marks: [], free: mark.end };
      rows.push(row);
    }
    row.marks.push(mark);
    row.free = Math.max(row.free, mark.end);
  }
  return rows.map(({ marks }) => ({ shape, marks }));
}
