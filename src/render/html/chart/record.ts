import { groupBy, present, unique } from "../../../core/collections.js";
import type { RecordEvent } from "../../../reports/table/record/events.js";
import type { RecordReport } from "../../../reports/table/record/report.js";
import type { Fill } from "../legend.js";
import { type Chart, type ChartMark, dealIntoRows, type Lane, STEP } from "./model.js";

const FILLS: Record<RecordEvent["deed"], Fill> = {
  inserted: "inserted",
  found: "inserted",
  moved: "inserted",
  updated: "updated",
  restored: "updated",
  carried: "operation",
  ignored: "dropped",
  unchanged: "dropped",
  deleted: "deleted",
  overwritten: "deleted",
};

/** A record's life, with a lane for each partition that has held it. Commits are evenly spaced, however far apart they were. */
export function recordChart({ events, live }: RecordReport): Chart | null {
  if (events.length === 0) return null;
  const commits = unique(events.map(({ commit }) => commit));
  const steps = new Map(commits.map((commit, index) => [commit, index]));
  const stepAt = (index: number) => ({ start: index * STEP, end: (index + 1) * STEP });
  const drawEvent = ({ commit, operation, deed, orderingValue, why }: RecordEvent): ChartMark => {
    const ordering = orderingValue === null ? null : `Ordering value ${orderingValue}`;
    const tip = [`${deed} by ${operation ?? "commit"} ${commit}`, ordering, why].filter(present).join("\n");
    const label = orderingValue === null ? deed : `${deed}: ${orderingValue}`;
    return { ...stepAt(steps.get(commit) ?? 0), fill: FILLS[deed], label, tip, instant: commit };
  };
  const lanes = [...groupBy(events, ({ partition }) => partition)].map(([partition, inPartition]): Lane => {
    const liveRows = live
      .filter((row) => row.partition === partition)
      .map(({ commit, path }): ChartMark => {
        const tip = `A query shows the version of ${commit ?? "an unknown commit"}\n${path}`;
        return { ...stepAt(commits.length), fill: "live", label: "live row", tip };
      });
    const label = partition === "" ? "The table" : `Partition ${partition}`;
    return { label, rows: dealIntoRows([...inPartition.map(drawEvent), ...liveRows], "thick", 6) };
  });
  const axis = [...commits, "now"];
  return { title: "The record, commit by commit", start: 0, end: axis.length * STEP, axis, lanes };
}
