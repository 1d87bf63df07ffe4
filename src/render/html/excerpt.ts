// A page holds every stage of a run, unless there are more than a browser can take. It then holds those that matter most.
import { number } from "../../core/format.js";
import { greatest } from "../../core/lazy-list.js";
import type { Interval } from "../../core/units.js";
import { lengthOf, type Operation } from "../../derive/run/model.js";
import type { LazyPhasesReport, PhasesReport, StageReport } from "../../reports/phases/report.js";
import { overlaps, spanOf } from "../views/phases-parts.js";

/** A page with this many stages has about 4 MB, and is ready within a second. */
const MOST_STAGES = 60_000;
const STAGES_IN_EXCERPT = 10_000;
/** Anything that takes this share of the run can be seen on the chart without zooming. */
const VISIBLE_SHARE = 1 / 2000;

export interface Excerpt extends Pick<PhasesReport, "stages" | "gaps" | "texts"> {
  /** The operations to draw. */
  drawn: Operation[];
  /** How many stages with a failure were left out. */
  hiddenFailures: number;
  /** Says what was left out. */
  note?: string;
}

/** `focus` is the part of the run that the user asked about. */
export function excerptOf(report: LazyPhasesReport, focus?: Interval): Excerpt {
  const { stages: all, operations, gaps, texts } = report;
  if (all.length <= MOST_STAGES) return { stages: [...all], drawn: operations, gaps, texts, hiddenFailures: 0 };
  const stages = greatest(all, STAGES_IN_EXCERPT, importance(report, focus));
  const detailed = new Set(stages.map(({ operation }) => operation));
  const isShown = (span: Interval, operation: number | null): boolean =>
    (operation !== null && detailed.has(operation)) || lengthOf(span) >= VISIBLE_SHARE * lengthOf(report);
  const usedTexts = new Set(stages.flatMap(textIdsIn));
  return {
    stages,
    drawn: operations.filter((each) => each.parent === null || isShown(each, each.id)),
    gaps: gaps.filter((gap) => isShown(gap, gap.operation)),
    texts: texts.map((text, id) => (usedTexts.has(id) ? text : "")),
    hiddenFailures: all.filter(hasFailure).length - stages.filter(hasFailure).length,
    note: `The chart has ${number(stages.length)} of the run's ${number(all.length)} stages: those that failed or that a finding names, those of the typical and the slowest operations, and the latest. For any other part, make the page with \`--since\` and \`--until\`.`,
  };
}

export const hasFailure = ({ status, metrics }: StageReport): boolean =>
  status === "failed" || metrics.numFailedTasks > 0;

/** Returns a function that ranks a stage. Of two with the same reason to be shown, the later one ranks higher. */
function importance(report: LazyPhasesReport, focus?: Interval): (stage: StageReport) => number {
  const { operations, findings, series } = report;
  const named = new Set(findings.flatMap(({ evidence }) => evidence.map((at) => at.kind === "stage" && at.id)));
  const notable = new Set(series.flatMap(({ typical, slowest }) => [typical, ...slowest]));
  const isNotable = (id: number | null): boolean => {
    const operation = operations[(id ?? 0) - 1];
    return !!operation && (notable.has(operation.id) || operation.status === "failed" || isNotable(operation.parent));
  };
  const reason = (stage: StageReport): number => {
    if (named.has(stage.id)) return 4;
    if (hasFailure(stage)) return 3;
    if (focus && overlaps(spanOf(stage), focus)) return 2;
    return isNotable(stage.operation) || stage.wallMs >= VISIBLE_SHARE * lengthOf(report) ? 1 : 0;
  };
  return (stage) => reason(stage) + (stage.start - report.start) / (lengthOf(report) + 1);
}

const textIdsIn = ({ name, description, stack, reasons, taskCount, failure, slowestTask }: StageReport) => [
  ...[name, description, stack, taskCount, failure, slowestTask?.executor],
  ...reasons,
];
