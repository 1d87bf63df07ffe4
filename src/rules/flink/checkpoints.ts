// Flink commits to Hudi only when a checkpoint completes. These rules find where that stopped, and why.

import { findSetting, pointerTo, stringOf } from "../../catalog/config.js";
import { unique } from "../../core/collections.js";
import { count, duration } from "../../core/format.js";
import { HOUR, MINUTE, type Millis, SECOND } from "../../core/units.js";
import type { LoggedFlinkJob } from "../../derive/flink-job.js";
import { linePointer } from "../../derive/run/driver/model.js";
import type { FlinkCheckpoint } from "../../readers/text/flink/model.js";
import { propose } from "../remedies/job.js";
import { proposeInWords } from "../remedies/sentences.js";
import { missingEvidence, notApplicable, type Observation } from "../rule.js";
import { defineRule, type FlinkFacts, lastCommit, NO_ROWS_ARRIVE } from "./facts.js";
import { CHECKPOINT_INTERVAL, operationOfJob } from "./writer.js";

const MILLIS_OF_UNIT: [RegExp, Millis][] = [
  [/^(?:ms|milli\w*|)$/, 1],
  [/^s/, SECOND],
  [/^m/, MINUTE],
  [/^h/, HOUR],
];

/** Reads a duration as Flink writes it, such as `30 s` or `5min`. */
function parseDuration(text: string | null): Millis | null {
  const [, amount, unit = ""] = /^(\d+) ?([a-z]*)$/.exec(text?.toLowerCase() ?? "") ?? [];
  const factor = MILLIS_OF_UNIT.find(([name]) => name.test(unit))?.[1];
  return amount && factor ? Number(amount) * factor : null;
}

const sinceLastCommit = (job: LoggedFlinkJob): string => {
  const last = lastCommit(job);
  return last ? `Hudi has committed nothing since ${last.instant}` : "The log shows no commit to Hudi";
};

function turnCheckpointsOn(facts: FlinkFacts): Pick<Observation, "action" | "changes"> {
  return {
    action: "Turn checkpointing on, and restart the job. Rows become visible once in each interval.",
    changes: [propose(facts, CHECKPOINT_INTERVAL, "1min")],
  };
}

const noCheckpoints = defineRule({
  id: "flink-no-checkpoints",
  about: "a Flink job that takes no checkpoint, so that Hudi never commits",
  needs: ["job"],
  symptoms: NO_ROWS_ARRIVE,
  covers: [
    "flink-never-committed",
    "flink-job-ended",
    "flink-job-running",
    "flink-rows-wait-in-logs",
    "reader-may-miss-writes",
  ],
  thresholds: { seconds: { value: 10, why: "A job that has only just started cannot be judged." } },
  check(facts, { seconds }) {
    const { job, settings } = facts;
    if (job.checkpoints.length > 0 || job.commits > 0 || job.refusedTriggers) return [];
    // A batch job has no checkpoint coordinator to say what it restores, and commits at the end of its input.
    const isBatch = job.startedFromState === null || operationOfJob(facts) === "bulk_insert";
    const [open] = job.writes;
    if (!open || !job.started || isBatch || job.state === "finished" || job.state === "failed")
      return notApplicable("The log does not show a streaming job that waits for a checkpoint.");
    if (job.started.time === null || job.lastSeen === null) return missingEvidence("needs a log with timestamps");
    const ranMs = job.lastSeen - job.started.time;
    const interval = findSetting(settings, CHECKPOINT_INTERVAL);
    const intervalMs = parseDuration(stringOf(settings, CHECKPOINT_INTERVAL)) ?? 0;
    if (ranMs < Math.max(seconds * SECOND, intervalMs)) return notApplicable("The first checkpoint was not due yet.");
    const found = {
      severity: "critical" as const,
      title: `Flink took no checkpoint in the ${duration(ranMs)} that the job ran, so Hudi committed nothing.`,
      evidence: [linePointer(job, job.started), linePointer(job, open), ...(interval ? [pointerTo(interval)] : [])],
    };
    const mechanism = `Hudi commits only when a checkpoint completes, so instant ${open.instant} stayed open.`;
    if (intervalMs === 0) {
      const detail = `Checkpointing is off, as it is by default, unless its interval is longer than that. ${mechanism}`;
      return { ...found, detail, ...turnCheckpointsOn(facts) };
    }
    return {
      ...found,
      detail: `\`${CHECKPOINT_INTERVAL}\` is set, but it did not reach this job, or the job's code overrides it. ${mechanism}`,
      action: "See which interval is in force in Flink's web UI, under Checkpoints and then Configuration.",
    };
  },
});

const neverCommitted = defineRule({
  id: "flink-never-committed",
  about: "a table in which Flink has opened an instant and has never committed",
  needs: ["timeline", "pending"],
  symptoms: NO_ROWS_ARRIVE,
  check({ timeline, pending, job }) {
    const open = pending.findLast(({ kind }) => kind === "write");
    if (!open || timeline.writes.length > 0) return [];
    if (job?.checkpoints.length) return notApplicable("The log shows what became of the checkpoints.");
    return {
      severity: "warning",
      unconfirmed: true,
      title: `Flink opened instant ${open.time} and has never committed, which it does only when a checkpoint completes.`,
      detail:
        "Unless the job has only just started, checkpointing is off, the checkpoints fail, or no row has arrived.",
      evidence: [{ kind: "instant", time: open.time }],
      action:
        "See in Flink's web UI, under Checkpoints, whether any completes. `hudi-rca diagnose` with the JobManager's log tells the three apart.",
    };
  },
});

const hasFailed = ({ status }: FlinkCheckpoint): boolean => status !== "completed" && status !== "pending";

const HOW_IT_FAILED: Record<string, string> = { expired: "ran out of time", declined: "were declined by a task" };
const AFTER_EXPIRY =
  "Open Checkpoints in Flink's web UI, and see which operator does not acknowledge. It need not be Hudi's. " +
  "If it is the write, give it more tasks and more time.";

const checkpointsFail = defineRule({
  id: "flink-checkpoints-fail",
  about: "Flink checkpoints that fail or cannot start, so that commits stop",
  needs: ["job"],
  symptoms: NO_ROWS_ARRIVE,
  covers: ["flink-never-committed", "flink-job-ended", "flink-job-running", "reader-may-miss-writes"],
  thresholds: {
    inARow: { value: 2, why: "One checkpoint can fail in a restart, and the next then commits its rows." },
    refusals: { value: 5, why: "A job refuses a few checkpoints while its tasks are starting." },
  },
  check(facts, { inARow, refusals }) {
    const { job } = facts;
    const lastGood = job.checkpoints.findLastIndex(({ status }) => status === "completed");
    const failed = job.checkpoints.slice(lastGood + 1).filter(hasFailed);
    const [first, last] = [failed[0], failed.at(-1)];
    if (first && last && failed.length >= inARow) {
      const [status = "", other] = unique(failed.map((checkpoint) => checkpoint.status));
      const how = (other ? undefined : HOW_IT_FAILED[status]) ?? "failed";
      return {
        severity: "critical",
        title: `${sinceLastCommit(job)}, because Flink's last ${count(failed.length, "checkpoint")} ${how}, from number ${first.id} on.`,
        detail: "Hudi commits only when a checkpoint completes. No row is lost while the source can still replay it.",
        evidence: unique([first, last]).map((checkpoint) => linePointer(job, checkpoint)),
        action:
          last.status === "expired"
            ? AFTER_EXPIRY
            : `Read the exception that the log has for checkpoint ${first.id}, and give its TaskManager's log to \`hudi-rca diagnose\`.`,
        ...(last.status === "expired" && {
          changes: ["write.tasks", "execution.checkpointing.timeout"].map((key) => propose(facts, key, "higher")),
        }),
      };
    }
    const refused = job.refusedTriggers;
    if (!refused || refused.count < refusals || job.state === "finished") return [];
    return {
      severity: "critical",
      title: `${sinceLastCommit(job)}, because Flink failed to start a checkpoint ${count(refused.count, "time")} in a row.`,
      detail: `The last reason was: \`${refused.text}\``,
      evidence: [linePointer(job, refused)],
      action:
        "Find the task that is not running in Flink's web UI. If it waits for a slot, add TaskManagers." +
        proposeInWords(
          { settings: job.settings, version: null, engine: "flink" },
          { "execution.checkpointing.checkpoints-after-tasks-finish.enabled": "true" },
          (setting) => ` If it has finished, as a bounded source does, set ${setting}, which Flink has from 1.14.`,
        ),
    };
  },
});

const nothingToCommit = defineRule({
  id: "flink-nothing-to-commit",
  about: "Flink checkpoints that complete with no row to commit",
  needs: ["job"],
  symptoms: NO_ROWS_ARRIVE,
  thresholds: { inARow: { value: 3, why: "The commit of the newest checkpoint may come after the log's last line." } },
  check({ job }, { inARow }) {
    if (job.writes.length === 0) return notApplicable("The log shows no instant of Hudi's.");
    const committedBy = lastCommit(job)?.checkpointId ?? 0;
    const empty = job.checkpoints.filter(({ id, status }) => id > committedBy && status === "completed");
    const [first] = empty;
    if (!first || empty.length < inARow || job.state === "finished") return [];
    return {
      severity: "info",
      title: `${sinceLastCommit(job)}. ${count(empty.length, "checkpoint has", "checkpoints have")} completed with no row to write.`,
      detail: "The source has nothing new, or the query filters out or holds back all that it reads.",
      evidence: [linePointer(job, first)],
      action:
        "If rows should be arriving, follow Records Sent in Flink's web UI to the operator at which it stops growing.",
    };
  },
});

export const FLINK_CHECKPOINT_RULES = [noCheckpoints, checkpointsFail, neverCommitted, nothingToCommit];
