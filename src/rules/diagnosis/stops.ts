// A job that did not fail and did not finish its work either: it was stopped, or its event log cannot show its end.

import { present } from "../../core/collections.js";
import type { Pointer } from "../../core/finding.js";
import { count, shellWord } from "../../core/format.js";
import type { Operation } from "../../derive/run/model.js";
import { isContinuousStreamer } from "../../derive/run/streamer.js";
import type { ProcessLog } from "../../readers/text/model.js";
import type { Facts } from "../failures/facts.js";
import { AFTER_FAILURE, defineRule } from "../failures/pattern-code.js";

const WHO_STOPPED_IT =
  "If the stop was not meant, the cluster manager has its reason: `yarn application -status ID`, `kubectl describe pod POD`, or the scheduler's time limit.";
const START_AGAIN =
  "Start the job again. Readers do not see the unfinished write, and Hudi rolls it back. HoodieStreamer resumes from its last commit; any other job must write that batch again.";

const outermostWrites = ({ run }: Facts): readonly Operation[] =>
  run?.timeline.operations.filter(({ kind, parent }) => kind === "write" && parent === null) ?? [];

/** `the insert into orders (20270102114714751)`. */
function describeWrite({ type, statement, table, instant }: Operation): string {
  return [`the ${statement ?? type}`, table && `on ${table}`, instant && `(${instant})`].filter(present).join(" ");
}

function committedBefore(facts: Facts): string | null {
  const committed = outermostWrites(facts).filter(({ ending }) => ending === "committed").length;
  return committed > 0 ? `${count(committed, "write")} had committed.` : null;
}

/** The write that the stop cut off, in words. */
function writeCutOff(facts: Facts, { ending, instant }: ProcessLog): string | null {
  const write = outermostWrites(facts).findLast(({ ending }) => ending === "killed");
  if (write) return describeWrite(write);
  return ending?.uncommittedLine ? `write ${instant}` : null;
}

export const stoppedFromOutside = defineRule({
  id: "stopped-from-outside",
  about: "a driver that was told to exit while it was at work, as by SIGTERM",
  needs: ["logs"],
  symptoms: ["stalled", "no-new-data"],
  covers: ["stopped-mid-write", "write-cut-off", "driver-ended-badly", "streamer-ended"],
  check(facts) {
    if (facts.failure) return AFTER_FAILURE;
    const log = facts.logs.findLast(({ ending }) => ending?.interruptedLine);
    if (!log) return [];
    const write = writeCutOff(facts, log);
    const isStreamer = facts.evidence.configs.some(({ streamer }) => streamer);
    const detail = [
      committedBefore(facts),
      "Spark's shutdown hook ran while the job was still at work, and any errors after that line are effects of the stop.",
      !isStreamer &&
        "The job's own code has the same effect if it calls `System.exit`, or returns while another of its threads is writing.",
    ];
    return {
      // That is the ordinary way to end a continuous job.
      severity: write || !isStreamer ? "warning" : "info",
      title: `The driver was stopped from outside, as by a SIGTERM signal${write ? `, before ${write} could commit` : ". No write was cut off"}.`,
      detail: detail.filter(present).join(" "),
      evidence: [{ kind: "line", source: log.source, line: log.ending?.interruptedLine ?? 0 }],
      action: write ? `${START_AGAIN} ${WHO_STOPPED_IT}` : WHO_STOPPED_IT,
    };
  },
});

export const writeCutOffInRun = defineRule({
  id: "write-cut-off",
  about: "an application that ended before its last write committed",
  needs: ["run"],
  symptoms: ["stalled", "no-new-data"],
  covers: ["stopped-mid-write", "streamer-ended"],
  check(facts) {
    if (facts.failure) return AFTER_FAILURE;
    const write = outermostWrites(facts).at(-1);
    if (!write || !facts.run.timeline.finished || write.ending === "committed") return [];
    if (write.status === "succeeded" || write.ending === "failed") return [];
    const isCertain = write.ending !== "unknown";
    const table = write.path ? shellWord(write.path) : "<table>";
    const why = write.ending === "killed" ? "Spark was shut down under it" : "The event log shows no failure";
    return {
      severity: "warning",
      title: `The application ended ${isCertain ? "before" : "with no sign that"} its last write, ${describeWrite(write)}, committed.`,
      detail: [
        committedBefore(facts),
        `${why}, so the driver was stopped from outside by a signal, or failed by itself.`,
      ]
        .filter(present)
        .join(" "),
      evidence: [{ kind: "interval", start: write.start, end: write.end } satisfies Pointer],
      action: `Add the driver's log, which shows which it was. ${isCertain ? START_AGAIN : `\`hudi-rca table timeline ${table}\` shows whether it committed.`}`,
    };
  },
});

const hasDriverLog = ({ evidence }: Facts): boolean => evidence.logs.some(({ kind }) => kind === "driver-log");

export const noJobRan = defineRule({
  id: "no-job-ran",
  about: "an event log with no job, which cannot show how the run ended",
  needs: ["run"],
  covers: ["streamer-ended"],
  check(facts) {
    if (facts.failure) return AFTER_FAILURE;
    if (facts.run.run.jobs.length > 0 || hasDriverLog(facts)) return [];
    return {
      severity: "info",
      title: "Spark ran no job, so the event log cannot show whether the run failed or had nothing to do.",
      detail: "An error on the driver leaves no event, and nor does a round of HoodieStreamer that finds no new data.",
      evidence: [],
      action: "Give the driver's log.",
    };
  },
});

export const streamerEnded = defineRule({
  id: "streamer-ended",
  about: "a continuous HoodieStreamer that ended, where only its event log is given",
  needs: ["run"],
  check(facts) {
    if (facts.failure) return AFTER_FAILURE;
    const { run, timeline } = facts.run;
    if (!timeline.finished || hasDriverLog(facts) || !isContinuousStreamer(run)) return [];
    return {
      severity: "info",
      title: "HoodieStreamer ended although it runs with `--continuous`, and the event log does not show why.",
      detail: [
        committedBefore(facts),
        "It was stopped from outside, failed on the driver, or has a termination strategy.",
      ]
        .filter(present)
        .join(" "),
      evidence: [],
      action: "Give the driver's log.",
    };
  },
});
