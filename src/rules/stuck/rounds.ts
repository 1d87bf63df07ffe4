// What HoodieStreamer's rounds did: whether they found data, and whether the checkpoint moved.
import { groupBy, sum } from "../../core/collections.js";
import { count, duration, number, percent, truncate } from "../../core/format.js";
import { SECOND } from "../../core/units.js";
import { linePointer, spanOf } from "../../derive/run/driver/model.js";
import { lengthOf, type RunTimeline } from "../../derive/run/model.js";
import type { DriverLog, SyncRound } from "../../readers/text/driver/model.js";
import { notApplicable, type Observation } from "../rule.js";
import { defineRule } from "./facts.js";

const LONGEST_CHECKPOINT = 80;
const MOST_TABLES = 20;
const IF_DATA_IS_DUE =
  "If the source is quiet, there is nothing to do. If it should have data, check that the job reads the topic or folder that you mean. A file source skips files that are older than its checkpoint.";

const quoted = ({ checkpoint }: SyncRound): string =>
  checkpoint === null ? "none" : `\`${truncate(checkpoint, LONGEST_CHECKPOINT)}\``;

const countEnded = (rounds: SyncRound[], outcome: SyncRound["outcome"]): number =>
  rounds.filter((round) => round.outcome === outcome).length;

const isMultiTable = ({ rounds }: DriverLog): boolean => rounds.some(({ path }) => path !== rounds[0]?.path);

export const streamerIdle = defineRule({
  id: "streamer-idle",
  about: "a HoodieStreamer that found no new data, or spent most of its time waiting for some",
  thresholds: {
    share: { value: 0.5, why: "Of the run. Above this, the wait for data says more about the run than its writes do." },
    seconds: { value: 10, why: "Shorter pauses between writes are a streamer's ordinary pace." },
  },
  check({ driverLog, eventLog }, { share, seconds }) {
    const isMostOf = (ms: number, whole: number): boolean => ms >= Math.max(share * whole, seconds * SECOND);
    if (driverLog) return idleInLog(driverLog, isMostOf) ?? [];
    return eventLog?.run.streamingQueries.length === 0 ? (idleInRun(eventLog.timeline, isMostOf) ?? []) : [];
  },
});

type IsMostOf = (ms: number, whole: number) => boolean;

function idleInLog(log: DriverLog, isMostOf: IsMostOf): Observation | null {
  const empty = log.rounds.filter(({ outcome }) => outcome === "no-new-data");
  const last = empty.at(-1);
  if (!last) return null;
  const found = {
    severity: "info",
    evidence: [linePointer(log, last)],
    action: IF_DATA_IS_DUE,
  } satisfies Partial<Observation>;
  const after = isMultiTable(log)
    ? "for any table"
    : last.checkpoint
      ? `after its checkpoint ${quoted(last)}`
      : "in its source";
  if (empty.length === log.rounds.length && (empty.length === 1 || isMultiTable(log)))
    return { ...found, title: `HoodieStreamer found no new data ${after}, so it had nothing to commit.` };
  const ms = sum(
    log.waits.filter(({ activity }) => activity === "idle"),
    (wait) => lengthOf(spanOf(wait)),
  );
  const whole = log.last.time - log.first.time;
  if (countEnded(log.rounds, "committed") > 0 && !isMostOf(ms, whole)) return null;
  return {
    ...found,
    title: `HoodieStreamer was idle for ${duration(ms)} of the log's ${duration(whole)}: ${number(empty.length)} of its ${count(log.rounds.length, "round")} found no new data.`,
    detail: `The last of them found nothing ${after}.`,
  };
}

function idleInRun(timeline: RunTimeline, isMostOf: IsMostOf): Observation | null {
  const idle = timeline.gaps.filter(({ cause }) => cause?.activity === "idle");
  const [ms, last] = [sum(idle, lengthOf), idle.at(-1)];
  if (!last || !isMostOf(ms, lengthOf(timeline))) return null;
  return {
    severity: "info",
    unconfirmed: true,
    title: `HoodieStreamer was idle for ${duration(ms)} (${percent(ms / lengthOf(timeline))} of the run), most likely because its source had no new data.`,
    detail:
      "An empty round and the pause of `--min-sync-interval-seconds` run no Spark job. Nor does a driver that is blocked in its source or in a catalog sync, so the event log cannot rule that out.",
    evidence: [{ kind: "interval", start: last.start, end: last.end }],
    action: "Add the driver's log at level INFO, which shows each round.",
  };
}

const OUTCOMES = { committed: "committed", "no-new-data": "found no new data", unfinished: "did not commit" };

export const multiTableRounds = defineRule({
  id: "multi-table-rounds",
  about: "where each table of a multi-table run resumed in its source, and whether it committed",
  needs: ["driverLog"],
  check: ({ driverLog }) =>
    isMultiTable(driverLog) ? roundsByTable(driverLog) : notApplicable("The log has the rounds of one table at most."),
});

function roundsByTable(log: DriverLog): Observation {
  const lasts = [...groupBy(log.rounds, ({ path }) => path).values()].flatMap((rounds) => rounds.at(-1) ?? []);
  const lines = lasts.slice(0, MOST_TABLES).map((round) => {
    const from = round.checkpoint === null ? "began with no checkpoint" : `resumed from ${quoted(round)}`;
    return `\`${round.path}\` ${from} and ${OUTCOMES[round.outcome]}.`;
  });
  return {
    severity: "info",
    title: `Of the ${count(lasts.length, "table")} whose source was read, ${number(countEnded(lasts, "committed"))} committed and ${number(countEnded(lasts, "no-new-data"))} found no new data.`,
    detail: lines.join(" "),
    evidence: lasts.slice(0, MOST_TABLES).map((round) => linePointer(log, round)),
    action: "`hudi-rca table checkpoints TABLE` shows each commit's advance.",
  };
}

export const streamerRounds = defineRule({
  id: "streamer-rounds",
  about: "whether HoodieStreamer's checkpoint moves from round to round",
  needs: ["driverLog"],
  thresholds: { rounds: { value: 3, why: "One or two commits can repeat a checkpoint after a restart." } },
  check({ driverLog: log, streamer }, limits) {
    const { rounds } = log;
    const [first, last] = [rounds[0], rounds.at(-1)];
    if (!first || !last || first === last) return [];
    if (isMultiTable(log) || streamer?.streamer.multiTable)
      return notApplicable("The rounds are those of different tables.");
    const moves = rounds.filter((round, at) => at > 0 && round.checkpoint !== rounds[at - 1]?.checkpoint).length;
    const still = rounds.slice(rounds.findLastIndex(({ checkpoint }) => checkpoint !== last.checkpoint) + 1, -1);
    const repeats = countEnded(still, "committed");
    const detail = `Of ${count(rounds.length, "round")}, ${number(countEnded(rounds, "committed"))} committed and ${number(countEnded(rounds, "no-new-data"))} found no new data.`;
    const evidence = [linePointer(log, first), linePointer(log, last)];
    const action = "`hudi-rca table checkpoints` shows each commit's advance.";
    if (last.checkpoint !== null && repeats >= limits.rounds) {
      const title = `HoodieStreamer committed ${count(repeats, "time")} and resumed from the same checkpoint, ${quoted(last)}, each time.`;
      return { severity: "warning", title, detail, evidence, action };
    }
    const title =
      moves > 0
        ? `HoodieStreamer's checkpoint changed ${count(moves, "time")}, from ${quoted(first)} to ${quoted(last)}.`
        : `HoodieStreamer's checkpoint stayed at ${quoted(last)}.`;
    return { severity: "info", title, detail, evidence, action };
  },
});
