import { maxBy, median, present, sum, unique } from "../../../core/collections.js";
import { count, duration, number, series } from "../../../core/format.js";
import { type EpochMs, HOUR } from "../../../core/units.js";
import { gapsBetween } from "../../../rules/health/pace.js";
import type { Threshold } from "../../../rules/rule.js";
import type { CheckpointFinding, CheckpointRound } from "./report.js";

const THRESHOLDS = {
  frozen: { rounds: { value: 3, why: "One repeat can be a retry, and two a short lull." } },
  partition: { rounds: { value: 10, why: "A quiet key range can leave one partition still for a few rounds." } },
  limit: {
    rounds: { value: 5, why: "A live topic does not yield the same count so often by chance." },
    messages: {
      value: 1000,
      why: "With no limit given, smaller equal rounds more likely come from a steady producer.",
    },
  },
  idle: {
    intervals: { value: 10, why: "The silence over the usual interval. It must also be twice the longest so far." },
    hours: { value: 1, why: "A shorter silence can be a restart." },
  },
};

export const CHECKPOINT_RULES: {
  id: CheckpointFinding["id"];
  about: string;
  thresholds?: Record<string, Threshold>;
}[] = [
  { id: "rewound", about: "a source checkpoint that went back without a reset" },
  { id: "frozen", about: "commits that repeat one source checkpoint", thresholds: THRESHOLDS.frozen },
  { id: "missing", about: "newest writes that store no source checkpoint" },
  { id: "at-source-limit", about: "Kafka rounds that each read the source limit", thresholds: THRESHOLDS.limit },
  { id: "idle", about: "a stream that has stopped committing checkpoints", thresholds: THRESHOLDS.idle },
  {
    id: "partition-frozen",
    about: "a Kafka partition that stands still while others advance",
    thresholds: THRESHOLDS.partition,
  },
  { id: "reset", about: "a source checkpoint that an operator replaced or discarded" },
];

export interface Context {
  /** The most messages that a round may read, if the settings show it. */
  sourceLimit: number | null;
  /** `null` for a copy of a table. */
  now: EpochMs | null;
}

type Words = Pick<CheckpointFinding, "severity" | "title" | "detail" | "action"> & { partitions?: number[] };

export function findingsIn(rounds: CheckpointRound[], context: Context): CheckpointFinding[] {
  const marked = rounds.filter(({ checkpoint }) => checkpoint !== null);
  const found = (
    id: CheckpointFinding["id"],
    run: CheckpointRound[],
    words: Words | null,
  ): CheckpointFinding | null => {
    const [first, last] = [run[0], run.at(-1)];
    if (!first || !words) return null;
    const current = last === marked.at(-1) || last === rounds.at(-1);
    const evidence = unique([first, last])
      .filter(present)
      .map(({ instant }) => ({ kind: "instant" as const, time: instant }));
    return { id, partitions: [], ...words, evidence, instant: first.instant, commits: run.length, current };
  };
  const rewinds = marked.filter(({ movement }) => movement === "rewound");
  const resets = marked.filter(({ movement }) => movement === "reset");
  const unchanged = trailing(marked, ({ movement }) => movement === "unchanged");
  const unmarked = trailing(rounds, ({ checkpoint }) => checkpoint === null);
  const moving = marked.filter(({ kind, movement }) => kind === "kafka" && movement === "advanced");
  const limited = atLimit(marked, context.sourceLimit);
  const recent = moving.slice(-THRESHOLDS.partition.rounds.value);
  return [
    found("rewound", rewinds, rewound(rewinds)),
    found("frozen", unchanged, frozen(unchanged)),
    found("missing", unmarked, missing(unmarked, marked.at(-1))),
    found("at-source-limit", limited, alwaysAtLimit(limited, context.sourceLimit)),
    found("idle", marked.slice(-1), idle(marked, context.now)),
    found("partition-frozen", recent, frozenPartitions(recent, moving.slice(0, -THRESHOLDS.partition.rounds.value))),
    found("reset", resets, reset(resets)),
  ].filter(present);
}

function trailing(rounds: CheckpointRound[], test: (round: CheckpointRound) => boolean): CheckpointRound[] {
  return rounds.slice(rounds.findLastIndex((round) => !test(round)) + 1);
}

function rewound(rewinds: CheckpointRound[]): Words | null {
  const last = rewinds.at(-1);
  if (!last) return null;
  const back = last.partitions.filter(({ advance }) => (advance ?? 0) < 0);
  const where =
    back.length > 0
      ? `: ${series(
          back.map(({ partition, advance }) => `partition ${partition} by ${number(-(advance ?? 0))}`),
          3,
        )}`
      : "";
  const causes = {
    kafka:
      "The topic was recreated or truncated, its offsets aged out, or a second job writes its own checkpoint to this table.",
    batch:
      "The query lost its checkpoint folder and counts its batches anew. Hudi may skip batches whose id it has already seen.",
  };
  return {
    severity: "warning",
    title: `The checkpoint went back at ${last.instant}${where}${rewinds.length > 1 ? ` (${rewinds.length} times in all)` : ""}.`,
    detail:
      last.kind === "kafka" || last.kind === "batch"
        ? causes[last.kind]
        : "The source changed, or a second job writes its own checkpoint to this table.",
    action:
      "Compare the checkpoint with the source's own position before anything else. A reset can lose data: it is for a person to decide with the source's owner.",
    partitions: back.map(({ partition }) => partition),
  };
}

function frozen(run: CheckpointRound[]): Words | null {
  if (run.length < THRESHOLDS.frozen.rounds.value) return null;
  const records = sum(run, (round) => round.records);
  const title = `The checkpoint has not moved in the last ${count(run.length, "commit")}, which wrote ${count(records, "record")}.`;
  if (records > 0) {
    const detail = "Either the same data is read in every round, or another writer copies the checkpoint forward.";
    return {
      severity: "warning",
      title,
      detail,
      action: "Find out which job made these commits, and check the table for duplicates.",
    };
  }
  return {
    severity: "warning",
    title,
    detail: "The source has nothing new, or the checkpoint is beyond its end, as after a topic is recreated.",
    action:
      "Compare it with the source's newest position: equal means no new data, and ahead means a recreated source (`hudi-rca explain L8`).",
  };
}

function missing(run: CheckpointRound[], last: CheckpointRound | undefined): Words {
  if (!last) {
    return {
      severity: "info",
      title: `No checkpoint is in the ${count(run.length, "write")} read.`,
      detail:
        "Batch jobs and Flink store none here. If HoodieStreamer wrote this table before, its checkpoint is in an older commit.",
      action:
        "Try `--archived`. A HoodieStreamer that finds none on the active timeline fails, or starts its source over.",
    };
  }
  return {
    severity: "info",
    title: `The last ${count(run.length, "write has", "writes have")} no checkpoint; the newest one is in ${last.instant}.`,
    detail:
      "Another writer made them. A restart looks back for the checkpoint, but only until archival takes that commit.",
    action: "Let the stream commit before then, or keep a note of the checkpoint to pass with `--checkpoint`.",
  };
}

/** Kafka's source shares the limit among its partitions, and rounding can leave it one message out for each. */
function atLimit(marked: CheckpointRound[], known: number | null): CheckpointRound[] {
  const limit = known ?? marked.at(-1)?.advance ?? 0;
  if (known === null && limit < THRESHOLDS.limit.messages.value) return [];
  const isAt = ({ advance, partitions }: CheckpointRound): boolean =>
    Math.abs((advance ?? 0) - limit) < Math.min(partitions.length, limit / 100);
  return trailing(marked, (round) => round.movement === "advanced" && isAt(round));
}

function alwaysAtLimit(run: CheckpointRound[], known: number | null): Words | null {
  if (run.length < THRESHOLDS.limit.rounds.value) return null;
  const each = count(known ?? run.at(-1)?.advance ?? 0, "message");
  return {
    severity: "warning",
    title: `Each of the last ${run.length} rounds read ${each}, which ${known === null ? "looks like" : "is"} the source limit.`,
    detail: "The job is working off a backlog, and the limit sets its pace; more executors will not.",
    action:
      "If the lag is not shrinking, raise `--source-limit` or `hoodie.streamer.kafka.source.maxEvents`, with the memory to match (`hudi-rca explain L10`).",
  };
}

function idle(marked: CheckpointRound[], now: EpochMs | null): Words | null {
  const { hours, intervals } = THRESHOLDS.idle;
  const gaps = gapsBetween(marked);
  const [usual, longest = 0] = [median(gaps), maxBy(gaps, (gap) => gap)];
  const silence = (now ?? 0) - (marked.at(-1)?.start ?? Infinity);
  if (
    usual === null ||
    marked.length < THRESHOLDS.frozen.rounds.value ||
    silence < Math.max(hours.value * HOUR, intervals.value * usual, 2 * longest)
  )
    return null;
  return {
    severity: "warning",
    title: `No checkpoint has been committed for ${duration(silence)}, where one used to come every ${duration(usual)}.`,
    detail: "A round with no new data makes no commit, so a quiet source and a stopped job look the same from here.",
    action:
      "Check that the job runs, and compare the checkpoint with the source's newest position (`hudi-rca explain L8`).",
  };
}

/** A partition that never moved is merely unused. */
function frozenPartitions(recent: CheckpointRound[], earlier: CheckpointRound[]): Words | null {
  const movedIn = (rounds: CheckpointRound[]): Set<number> =>
    new Set(
      rounds.flatMap(({ partitions }) =>
        partitions.filter(({ advance }) => advance !== 0).map(({ partition }) => partition),
      ),
    );
  const topic = recent.at(-1)?.topic;
  const [lately, before] = [movedIn(recent), movedIn(earlier.filter((round) => round.topic === topic))];
  const partitions = (recent.at(-1)?.partitions ?? [])
    .map(({ partition }) => partition)
    .filter((one) => before.has(one) && !lately.has(one));
  if (partitions.length === 0) return null;
  return {
    severity: "info",
    title: `${partitions.length === 1 ? "Partition" : "Partitions"} ${series(partitions.map(String))} of ${topic} stood still in the last ${recent.length} rounds, while others advanced.`,
    action: "Compare with the topic's end offsets: equal means that nothing is produced there.",
    partitions,
  };
}

function reset(resets: CheckpointRound[]): Words | null {
  const last = resets.at(-1);
  if (!last) return null;
  const how =
    last.advance === null && last.topic
      ? `moved to topic ${last.topic}`
      : last.resetTo
        ? `was reset to '${last.resetTo}'`
        : "was discarded";
  return {
    severity: "info",
    title: `The checkpoint ${how} at ${last.instant}${resets.length > 1 ? ` (${resets.length} resets in all)` : ""}.`,
    detail:
      "Someone changed `--checkpoint`, `--ignore-checkpoint` or the topic. What lay between the old and the new position was skipped, or read twice.",
  };
}
