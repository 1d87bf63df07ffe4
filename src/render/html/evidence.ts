import type { Pointer } from "../../core/finding.js";
import type { ChartMark } from "./chart/model.js";
import type { Figure } from "./payload.js";

/** The marks of a figure that a finding's evidence points at. */
export function marksOf(evidence: Pointer[], { chart, stages }: Figure): ChartMark[] {
  const keys = new Set(
    evidence.map((at) => (at.kind === "stage" ? `${at.id}.${at.attempt}` : at.kind === "instant" && at.time)),
  );
  const intervals = evidence.filter((at) => at.kind === "interval");
  return chart.lanes
    .flatMap(({ rows }) => rows.flatMap(({ marks }) => marks))
    .filter((mark) => {
      const stage = stages[mark.stage ?? -1];
      if (stage) return keys.has(`${stage.id}.${stage.attempt}`);
      const within = intervals.some(({ start, end }) =>
        mark.fill === "operation" ? mark.start >= start && mark.end <= end : mark.start < end && mark.end > start,
      );
      return within || keys.has(mark.instant ?? "");
    });
}
