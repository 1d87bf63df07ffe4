// The course of a Flink job: its restarts, what Hudi committed again after them, and the state in which its log leaves it.

import { present } from "../../core/collections.js";
import { count, series } from "../../core/format.js";
import type { LoggedFlinkJob } from "../../derive/flink-job.js";
import { linePointer, wallClock } from "../../derive/run/driver/model.js";
import { defineRule, lastCommit, NO_ROWS_ARRIVE } from "./facts.js";

function commitsShown(job: LoggedFlinkJob): string {
  const last = lastCommit(job);
  if (!last) return "The log shows no commit.";
  return `The log shows ${count(job.commits, "commit")}, ${job.commits > 1 ? "the last of them " : ""}${last.instant}.`;
}

export const recommit = defineRule({
  id: "flink-recommit",
  about: "an instant that Flink commits again from restored state",
  needs: ["job"],
  check({ job }) {
    const recommitted = job.writes.filter(({ recommitLine }) => recommitLine !== null);
    const write = recommitted.findLast(({ commits }) => commits > 1) ?? recommitted.at(-1);
    if (!write) return [];
    const { instant, commits, recommitLine } = write;
    const evidence = [linePointer(job, { line: recommitLine ?? write.line })];
    const check = `\`hudi-rca table show <table> ${instant}\``;
    if (commits === 1) {
      return {
        severity: "info",
        title: `After a restart, Flink committed instant ${instant} from its restored state.`,
        detail:
          "Its checkpoint had completed, and its commit was not on the timeline. This is how Hudi keeps those rows, since the source does not send them again.",
        evidence,
      };
    }
    return commits > 1
      ? {
          severity: "warning",
          title: `After a restart, Flink committed instant ${instant} a second time.`,
          detail:
            "The coordinator did not find the first commit on the active timeline, as when that has been archived or rolled back.",
          evidence,
          action: `See what the instant holds with ${check}, and count the keys with \`hudi-rca table duplicates <table>\`.`,
        }
      : {
          severity: "warning",
          title: `After a restart, Flink set out to commit instant ${instant} again, and the log does not show that it succeeded.`,
          detail: "Its checkpoint had completed, so the source does not send those rows again.",
          evidence,
          action: `See whether it is complete with ${check}. If not, do not roll it back: mend what fails, and restart from the same checkpoint.`,
        };
  },
});

export const restarts = defineRule({
  id: "flink-restarts",
  about: "a Flink job that has restarted after failures",
  needs: ["job"],
  thresholds: {
    times: { value: 3, why: "A lost machine costs a job one or two restarts. More show a fault that returns." },
  },
  check({ job }, { times }) {
    if (!job.lastRestart) return [];
    return {
      severity: job.restarts >= times ? "warning" : "info",
      title: `The Flink job restarted ${count(job.restarts, "time")} after a failure.`,
      evidence: [linePointer(job, job.lastRestart)],
      action: "To diagnose the last failure, give `hudi-rca diagnose` the log as far as that line.",
    };
  },
});

const ENDINGS: Record<string, string> = {
  finished: "finished",
  cancelled: "was cancelled",
  suspended: "was suspended, as happens when its JobManager stops or loses leadership,",
};

export const jobEnded = defineRule({
  id: "flink-job-ended",
  about: "a Flink job that finished, or was stopped or cancelled",
  needs: ["job"],
  symptoms: NO_ROWS_ARRIVE,
  check({ job, pending }) {
    const how = job.state === "finished" && job.stopRequested ? "was stopped with a savepoint" : ENDINGS[job.state];
    if (!job.ended || !how) return [];
    const last = lastCommit(job);
    const open = job.writes.filter(({ commits, instant }) => commits === 0 && instant > (last?.instant ?? ""));
    const when = job.ended.time === null ? "" : ` at ${wallClock(job.ended.time)}`;
    const cutOff = pending?.find(
      ({ kind, state }) => state === "inflight" && (kind === "compaction" || kind === "clustering"),
    );
    const detail = [
      open.length > 0 &&
        `It left ${series(
          open.map(({ instant }) => instant),
          3,
        )} open, as Flink always keeps one instant ready for the next checkpoint. The next job rolls that back, unless the state that it restores has rows for it.`,
      cutOff &&
        `The ${cutOff.kind} ${cutOff.time} is unfinished. A job that runs ${cutOff.kind} starts it again by itself.`,
      job.state !== "finished" &&
        "Rows that it read after its last checkpoint are read again if the next job starts from that checkpoint.",
    ].filter(present);
    return {
      severity: "info",
      title: `The Flink job ${how}${when}. ${commitsShown(job)}`,
      ...(detail.length > 0 && { detail: detail.join(" ") }),
      evidence: [linePointer(job, job.ended)],
    };
  },
});

export const jobRunning = defineRule({
  id: "flink-job-running",
  about: "a Flink job whose log ends before it does",
  needs: ["job"],
  check({ job }) {
    if (job.ended) return [];
    const when = job.lastSeen === null ? "" : `, at ${wallClock(job.lastSeen)}`;
    return {
      severity: "info",
      title: `The Flink job had not ended when its log stops${when}. ${commitsShown(job)}`,
      evidence: job.checkpoints.slice(-1).map((checkpoint) => linePointer(job, checkpoint)),
    };
  },
});
