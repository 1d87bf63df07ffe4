// Where a log that has no end leaves the job.

import { driverActivities, phaseInfo } from "../../catalog/workflow.js";
import { maxBy, minBy, present } from "../../core/collections.js";
import { count, duration, series, timestamp } from "../../core/format.js";
import { SECOND } from "../../core/units.js";
import { passageLayers } from "../../derive/run/driver/from-log.js";
import { linePointer, wallClock } from "../../derive/run/driver/model.js";
import type { PhasedStage, RunTimeline } from "../../derive/run/model.js";
import type { SparkRun } from "../../readers/spark/model.js";
import type { DriverLog, Passage } from "../../readers/text/driver/model.js";
import type { Observation } from "../rule.js";
import { change, defineRule } from "./facts.js";

const IF_GONE = "If the job is gone, look for the driver's exit code in YARN or Kubernetes.";
const TAKE_A_DUMP = "If it still runs, take a thread dump of the driver (`jstack -l PID`).";
const MOST_TASKS = 3;

const describeProcess = (executorId: string): string =>
  executorId === "driver" ? "the driver" : `executor ${executorId}`;

const findOpenPassages = (log: DriverLog): Passage[] =>
  passageLayers(log).flatMap((layer) => layer.find(({ open }) => open) ?? []);

export const logBreaksOff = defineRule({
  id: "log-breaks-off",
  about: "what was running when an unfinished log stops",
  check({ eventLog, driverLog }) {
    if (eventLog && eventLog.run.application.end !== null) return [];
    const running = eventLog?.timeline.stages.filter(({ stage }) => stage.status === "running") ?? [];
    const oldest = minBy(running, ({ start }) => start);
    if (eventLog && oldest) return [inStage(eventLog.timeline, oldest, running.length)];
    const [passage] = driverLog ? findOpenPassages(driverLog) : [];
    if (driverLog && passage) return [inPassage(driverLog, passage)];
    return eventLog ? [afterEvent(eventLog.run, eventLog.timeline)] : [];
  },
});

/** `the compaction of trips_metadata, inside the upsert of trips`. */
function operationText(timeline: RunTimeline, id: number | null): string | null {
  const operation = timeline.operations[(id ?? 0) - 1];
  if (!operation) return null;
  const table = operation.table?.endsWith("_metadata") ? "the metadata table" : operation.table;
  const instant = operation.kind === "write" && operation.instant ? ` (${operation.instant})` : "";
  const outer = operationText(timeline, operation.parent);
  return `the ${operation.statement ?? operation.type}${table ? ` of ${table}` : ""}${instant}${outer ? `, inside ${outer}` : ""}`;
}

function inStage(timeline: RunTimeline, { stage, call, start, operation }: PhasedStage, running: number): Observation {
  const where = operationText(timeline, operation);
  const tasks = stage.runningTasks
    .slice(0, MOST_TASKS)
    .map(
      ({ index, executorId, launched }) =>
        `task ${index} on ${describeProcess(executorId)} (${duration(timeline.end - launched)})`,
    );
  const typical = stage.quantiles?.duration.median;
  const detail = [
    `The last event is at ${timestamp(timeline.end)}, ${duration(timeline.end - start)} after stage ${stage.id} was submitted.`,
    tasks.length > 0 && `Running longest: ${series(tasks)}.`,
    tasks.length === 0 &&
      stage.metrics.numCompleteTasks < stage.numTasks &&
      "None of its tasks is running, so it may be waiting for executors.",
    typical !== undefined && `A finished task took ${duration(typical)} at the median.`,
    running > 1 && `${count(running - 1, "later stage")} had not finished either.`,
    "Spark writes task events late, so more may be done than the log shows.",
  ];
  const [first] = stage.runningTasks;
  return {
    severity: "warning",
    title: `The log stops in the ${phaseInfo(call.phase).title} phase${where ? ` of ${where}` : ""}, with ${stage.metrics.numCompleteTasks} of ${count(stage.numTasks, "task")} done.`,
    detail: detail.filter(present).join(" "),
    evidence: [{ kind: "stage", id: stage.id, attempt: stage.attempt }],
    action: `${first ? `If it still runs, take a thread dump of ${describeProcess(first.executorId)}. ` : ""}${IF_GONE} The next write rolls this one back.`,
  };
}

function inPassage(log: DriverLog, { activity, words, from, to }: Passage): Observation {
  const since = to.time > from.time ? `, and has been for at least ${duration(to.time - from.time)}` : "";
  const write = log.writes.at(-1);
  const pending = write && !write.committed ? ` Write ${write.instant} has not committed.` : "";
  return {
    severity: activity === "idle" ? "info" : "warning",
    title: `The log stops while the driver is ${driverActivities()[activity]}${since}.${pending}`,
    detail: `It logged "${words}" at ${wallClock(from.time)}, and nothing that ends that step. The last line is at ${wallClock(to.time)}.`,
    evidence: [linePointer(log, from)],
    action: `${TAKE_A_DUMP} ${IF_GONE}`,
  };
}

function afterEvent({ application }: SparkRun, timeline: RunTimeline): Observation {
  const last = maxBy(timeline.stages, ({ end }) => end);
  const open = timeline.operations.findLast(({ status }) => status === "running");
  const where = open ? ` in ${operationText(timeline, open.id)}` : "";
  const after = last ? `, after the ${phaseInfo(last.call.phase).title} phase` : ", before the first stage";
  return {
    severity: "warning",
    title: `The log stops${where} with no stage running${after}.`,
    detail: `The last event is ${application.lastEvent?.name ?? "undated"}, at ${timestamp(timeline.end)}. The event log cannot show what the driver has done since: a commit, a lock wait, archival and catalog sync all leave no event.`,
    evidence: last ? [{ kind: "stage", id: last.stage.id, attempt: last.stage.attempt }] : [],
    action: `Add the driver's log at level INFO. ${TAKE_A_DUMP} ${IF_GONE}`,
  };
}

export const asyncServiceBlocked = defineRule({
  id: "async-service-awaits-lock",
  about: "a writer that waits for its async cleaner or archiver, which waits for the lock",
  needs: ["driverLog"],
  thresholds: { seconds: { value: 60, why: "One try for the lock takes this long by default." } },
  check(facts, { seconds }) {
    const { driverLog: log } = facts;
    const open = findOpenPassages(log);
    const lock = open.find(({ activity }) => activity === "lock");
    const writer = open.find(({ words }) => words.endsWith("has been spawned"));
    if (!lock || !writer || lock.to.time - lock.from.time < seconds * SECOND) return [];
    const service = writer.words.includes("cleaner") ? "clean" : "archive";
    return {
      severity: "critical",
      title: `The writer waits for its async ${service} service, which has waited ${duration(lock.to.time - lock.from.time)} for the table's lock.`,
      detail: "If the writer itself holds that lock, neither can go on. The log does not say who holds it.",
      evidence: [linePointer(log, writer.from), linePointer(log, lock.from)],
      action: `Take a thread dump of the driver (\`jstack -l PID\`) to see the holder, then restart with the service inline.`,
      changes: [change(facts, `hoodie.${service}.async`, "false")],
    };
  },
});
