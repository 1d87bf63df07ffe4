// Async services that hold up the writer, and driver time that nothing explains.
import { driverActivities } from "../../catalog/workflow.js";
import { filterMap, maxBy, sum } from "../../core/collections.js";
import type { Pointer } from "../../core/finding.js";
import { count, duration, percent, series } from "../../core/format.js";
import { type Interval, type Millis, SECOND } from "../../core/units.js";
import { isAsyncService } from "../../derive/run/clues.js";
import { overlay, within } from "../../derive/run/driver/overlay.js";
import { lengthOf, type RunTimeline } from "../../derive/run/model.js";
import { defineRule, WORTH_A_WORD } from "./facts.js";

const SECOND_WRITER = "A job of its own is a second writer, so both jobs need the same lock provider.";
export const SCHEDULER_MODE = "spark.scheduler.mode";

const isWorthAWord = (ms: Millis, run: Interval, { share, seconds }: Record<"share" | "seconds", number>): boolean =>
  ms >= Math.max(seconds * SECOND, share * lengthOf(run));

const ofTheRun = (ms: Millis, run: Interval): string => `${duration(ms)} (${percent(ms / lengthOf(run))} of the run)`;
const during = ({ start, end }: Interval): Pointer => ({ kind: "interval", start, end });

export const asyncServiceStages = ({ stages }: RunTimeline) => stages.filter(({ stage }) => isAsyncService(stage));

export const starvedWriter = defineRule({
  id: "starved-by-async-service",
  about: "a writer that waits for the cores that async compaction or clustering holds",
  needs: ["eventLog"],
  thresholds: WORTH_A_WORD,
  check({ eventLog: { run, timeline } }, limits) {
    const services = asyncServiceStages(timeline);
    if (services.length === 0) return [];
    const held = overlay([
      filterMap(services, ({ stage: { launched: start, lastTaskEnd: end } }) => (start && end ? { start, end } : null)),
    ]);
    const queued = filterMap(timeline.stages, (phased) => {
      const { start, end, stage } = phased;
      const waits = isAsyncService(stage) ? [] : within({ start, end: stage.launched ?? end }, held);
      return waits.length > 0 ? waits.map((wait) => ({ ...wait, phased })) : null;
    }).flat();
    const ms = sum(overlay([queued]), lengthOf);
    const longest = maxBy(queued, lengthOf);
    if (!longest || !isWorthAWord(ms, timeline, limits)) return [];
    const holder = maxBy(services, (each) =>
      sum(within(longest, [{ start: each.start, end: each.end }]), lengthOf),
    )?.stage;
    const service = holder?.pool === "hoodiecluster" ? "clustering" : "compaction";
    const mode = run.environment.spark[SCHEDULER_MODE] ?? null;
    const isFair = mode?.toUpperCase() === "FAIR";
    return {
      severity: "warning",
      title: `The writer waited ${ofTheRun(ms, timeline)} for cores that async ${service} held.`,
      detail: `Stage ${longest.phased.stage.id} was ready for ${duration(lengthOf(longest))} before its first task started. ${isFair ? "FAIR scheduling hands over a core only when a task ends." : "Under FIFO scheduling, a job that started earlier gets every core that it can use."}`,
      evidence: [longest.phased.stage, holder ?? []]
        .flat()
        .map(({ id, attempt }): Pointer => ({ kind: "stage", id, attempt })),
      action: isFair
        ? `Give the job more cores than ${service} has tasks, or run ${service} as a job of its own.`
        : `Schedule fairly, so that the writer gets each core that comes free. If the service's tasks are long, also add cores, or run ${service} as a job of its own.`,
      risk: SECOND_WRITER,
      changes: isFair ? [] : [{ key: SCHEDULER_MODE, current: mode, proposed: "FAIR" }],
      gainMs: ms,
    };
  },
});

export const planningInWriter = defineRule({
  id: "async-service-planned-in-writer",
  about: "an async service whose planning holds up the writer",
  needs: ["eventLog"],
  thresholds: WORTH_A_WORD,
  check({ eventLog: { timeline } }, limits) {
    const plans = timeline.operations.filter(
      ({ planOnly, type, table }) =>
        planOnly && /^c(?:ompaction|lustering)$/.test(type) && !table?.endsWith("_metadata"),
    );
    const [ms, longest] = [sum(plans, lengthOf), maxBy(plans, lengthOf)];
    if (!longest || asyncServiceStages(timeline).length === 0 || !isWorthAWord(ms, timeline, limits)) return [];
    return {
      severity: "warning",
      title: `Planning ${longest.type} held up the writer for ${ofTheRun(ms, timeline)}, in ${count(plans.length, "plan")}.`,
      detail:
        "Only the execution is async. The writer makes each plan itself, in its own pool, and lists the table's partitions to do so.",
      evidence: [during(longest)],
      action: "Plan less often, or schedule and run the service as a job of its own.",
      risk: SECOND_WRITER,
      gainMs: ms,
    };
  },
});

export const unexplainedGap = defineRule({
  id: "unexplained-driver-time",
  about: "a long stretch with no task that the evidence does not explain",
  needs: ["eventLog"],
  thresholds: {
    share: { value: 0.1, why: "Of the run." },
    seconds: { value: 60, why: "Spark's start-up and a commit each take less." },
  },
  check({ eventLog: { timeline }, driverLog }, limits) {
    const gaps = timeline.gaps.filter((gap) => gap.cause === null && lengthOf(gap) >= limits.seconds * SECOND);
    const [ms, longest] = [sum(gaps, lengthOf), maxBy(gaps, lengthOf)];
    if (!longest || !isWorthAWord(ms, timeline, limits)) return [];
    const candidates = longest.candidates.map((id) => driverActivities()[id] ?? id);
    return {
      severity: "warning",
      title: `No task ran for ${ofTheRun(ms, timeline)}, and the evidence does not say why.`,
      detail: `The longest stretch is ${duration(lengthOf(longest))} ${longest.place}. It could be ${series(candidates, Infinity, "or")}.`,
      evidence: [during(longest)],
      action: `${driverLog?.steps.length ? "Take" : "Add the driver's log at level INFO, or take"} a thread dump of the driver (\`jstack -l PID\`) while it waits.`,
    };
  },
});
