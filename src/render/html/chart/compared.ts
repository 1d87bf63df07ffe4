import { duration } from "../../../core/format.js";
import type { Interval } from "../../../core/units.js";
import type { ComparedRun, CompareReport } from "../../../reports/compare/report.js";
import { phaseName } from "../../palette.js";
import { type Chart, type ChartMark, dealIntoRows, type Lane } from "./model.js";

/** Both runs on one scale, from their starts. */
export function comparedChart({ before, after }: CompareReport): Chart {
  const end = Math.max(before.end - before.start, after.end - after.start);
  const lanes = [laneOf("Before", before, after), laneOf("After", after, before)];
  return { title: "Both runs, from their starts", start: 0, end, axis: "elapsed", lanes };
}

const lengthOf = ({ start, end }: Interval): string => duration(end - start);

function laneOf(side: string, run: ComparedRun, other: ComparedRun): Lane {
  const moved = ({ start, end }: Interval): Interval => ({ start: start - run.start, end: end - run.start });
  const matches = new Map(other.operations.map((operation) => [operation.id, operation]));
  const operations = run.operations.map((operation): ChartMark => {
    const match = matches.get(operation.match ?? 0);
    const label = `${operation.type} ${lengthOf(operation)}`;
    const against = match ? `${lengthOf(match)} in the other run` : "Not in the other run";
    return { ...moved(operation), fill: "operation", label, tip: `${label}\n${operation.table ?? ""}\n${against}` };
  });
  const spans = run.spans.map((span): ChartMark => {
    const label = phaseName(span.phase);
    return { ...moved(span), fill: span.phase, label, tip: `${label} ${lengthOf(span)}` };
  });
  const label = `${side}: ${run.name ?? run.source}, ${lengthOf(run)}`;
  return { label, rows: [...dealIntoRows(operations, "thin", 3), ...dealIntoRows(spans, "thick", 3)] };
}
