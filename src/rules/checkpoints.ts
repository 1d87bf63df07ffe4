// Rules about the source checkpoint that a streaming writer stores in each commit.
import { maxBy, median, sum, unique } from "../core/collections.js";
import type { Finding } from "../core/finding.js";
import { count, duration, number, series } from "../core/format.js";
import { type EpochMs, HOUR } from "../core/units.js";
import type { CheckpointRound } from "../derive/table/model.js";
import { gapsBetween } from "../derive/table/pace.js";
import { givenValue, hasFlag, propose, type TargetJob } from "./remedies/job.js";
import { KAFKA_LIMIT, SOURCE_LIMIT } from "./remedies/streamer-constraints.js";
import { missingEvidence, type Observation, type Overrides, type RuleResults, rulesOver, runRules } from "./rule.js";

export interface CheckpointFinding extends Finding {
  /** The commit at which it began or happened. */
  instant: string;
  /** How many commits it covers. */
  commits: number;
  /** Whether it still holds at the newest commit. */
  current: boolean;
  /** The Kafka partitions that it concerns. */
  partitions: number[];
}

interface CheckpointFacts {
  /** The newest writes, oldest first. */
  rounds: CheckpointRound[];
  /** The writes among `rounds` that store a checkpoint. */
  marked: CheckpointRound[];
  /** The HoodieStreamer that writes the table. */
  job: TargetJob;
  /** The present time. It is `null` for a copy of a table. */
  now: EpochMs | null;
}

type Found = Omit<CheckpointFinding, "id">;
const defineRule = rulesOver<CheckpointFacts, Found>();

/** A finding about some rounds, which points at the first and the last of them. */
function about(
  { rounds, marked }: CheckpointFacts,
  run: CheckpointRound[],
  words: Omit<Observation, "evidence"> & Partial<Found>,
): Found[] {
  const [first, last] = [run[0], run.at(-1)];
  if (!first) return [];
  const current = last === marked.at(-1) || last === rounds.at(-1);
  const evidence = unique([first, last ?? first]).map(({ instant }) => ({ kind: "instant" as const, time: instant }));
  return [{ partitions: [], ...words, evidence, instant: first.instant, commits: run.length, current }];
}

function trailing(rounds: CheckpointRound[], test: (round: CheckpointRound) => boolean): CheckpointRound[] {
  return rounds.slice(rounds.findLastIndex((round) => !test(round)) + 1);
}

const rewound = defineRule({
  id: "rewound",
  about: "a source checkpoint that went back without a reset",
  check(facts) {
    const rewinds = facts.marked.filter(({ movement }) => movement === "rewound");
    const last = rewinds.at(-1);
    if (!last) return [];
    const back = last.partitions.filter(({ advance }) => (advance ?? 0) < 0);
    const steps = back.map(({ partition, advance }) => `partition ${partition} by ${number(-(advance ?? 0))}`);
    const where = back.length > 0 ? `: ${series(steps, 3)}` : "";
    const causes = {
      kafka:
        "The topic was recreated or truncated, its offsets aged out, or a second job writes its own checkpoint to this table.",
      batch:
        "The query lost its checkpoint folder and counts its batches anew. Hudi may skip batches whose id it has already seen.",
    };
    return about(facts, rewinds, {
      severity: "warning",
      title: `The checkpoint went back at ${last.instant}${where}${rewinds.length > 1 ? ` (${rewinds.length} times in all)` : ""}.`,
      detail:
        last.kind === "kafka" || last.kind === "batch"
          ? causes[last.kind]
          : "The source changed, or a second job writes its own checkpoint to this table.",
      action:
        "Compare the checkpoint with the source's own position before anything else. A reset can lose data: it is for a person to decide with the source's owner.",
      partitions: back.map(({ partition }) => partition),
    });
  },
});

const frozen = defineRule({
  id: "frozen",
  about: "commits that repeat one source checkpoint",
  thresholds: {
    rounds: { value: 3, why: "One repeat can be a retry, and two a short lull." },
  },
  check(facts, limits) {
    const run = trailing(facts.marked, ({ movement }) => movement === "unchanged");
    if (run.length < limits.rounds) return [];
    const records = sum(run, (round) => round.records);
    const title = `The checkpoint has not moved in the last ${count(run.length, "commit")}, which wrote ${count(records, "record")}.`;
    if (records > 0) {
      const detail = "Either the same data is read in every round, or another writer copies the checkpoint forward.";
      return about(facts, run, {
        severity: "warning",
        title,
        detail,
        action: "Find out which job made these commits, and check the table for duplicates.",
      });
    }
    return about(facts, run, {
      severity: "warning",
      title,
      detail: "The source has nothing new, or the checkpoint is beyond its end, as after a topic is recreated.",
      action:
        "Compare it with the source's newest position: equal means no new data, and ahead means a recreated source (`hudi-rca explain L8`).",
    });
  },
});

const missing = defineRule({
  id: "missing",
  about: "newest writes that store no source checkpoint",
  check(facts) {
    const run = trailing(facts.rounds, ({ checkpoint }) => checkpoint === null);
    const last = facts.marked.at(-1);
    if (!last) {
      return about(facts, run, {
        severity: "info",
        title: `No checkpoint is in the ${count(run.length, "write")} read.`,
        detail:
          "Batch jobs store none here. If HoodieStreamer wrote this table before, its checkpoint is in an older commit.",
        action:
          "Try `--archived`. A HoodieStreamer that finds none on the active timeline fails, or starts its source over.",
      });
    }
    return about(facts, run, {
      severity: "info",
      title: `The last ${count(run.length, "write has", "writes have")} no checkpoint; the newest one is in ${last.instant}.`,
      detail:
        "Another writer made them. A restart looks back for the checkpoint, but only until archival takes that commit.",
      action:
        "Let the stream commit before then, or keep a note of the checkpoint. `hudi-rca explain HUDI-RCA-109` tells how to resume from it.",
    });
  },
});

const atSourceLimit = defineRule({
  id: "at-source-limit",
  about: "Kafka rounds that each read the source limit",
  thresholds: {
    rounds: { value: 5, why: "A live topic does not yield the same count so often by chance." },
    messages: {
      value: 1000,
      why: "With no limit given, smaller equal rounds more likely come from a steady producer.",
    },
  },
  check(facts, limits) {
    const { marked, job } = facts;
    // The flag overrides the setting, so it is also the one to raise when the evidence shows neither.
    const key = hasFlag(job, SOURCE_LIMIT) || givenValue(job, KAFKA_LIMIT) === null ? SOURCE_LIMIT : KAFKA_LIMIT;
    const known = Number(givenValue(job, key)) || null;
    const limit = known ?? marked.at(-1)?.advance ?? 0;
    if (known === null && limit < limits.messages) return [];
    // Kafka's source shares the limit among its partitions, and rounding can leave it one message out for each.
    const isAtLimit = ({ advance, partitions }: CheckpointRound): boolean =>
      Math.abs((advance ?? 0) - limit) < Math.min(partitions.length, limit / 100);
    const run = trailing(marked, (round) => round.movement === "advanced" && isAtLimit(round));
    if (run.length < limits.rounds) return [];
    const each = count(limit, "message");
    return about(facts, run, {
      severity: "warning",
      title: `Each of the last ${run.length} rounds read ${each}, which ${known === null ? "looks like" : "is"} the source limit.`,
      detail: "The job is working off a backlog, and the limit sets its pace; more executors will not.",
      action:
        "If the lag is not shrinking, let each round read more, with the memory to match (`hudi-rca explain L10`).",
      changes: [propose(job, key, "higher")],
    });
  },
});

const idle = defineRule({
  id: "idle",
  about: "a stream that has stopped committing checkpoints",
  thresholds: {
    intervals: { value: 10, why: "The silence over the usual interval. It must also be twice the longest so far." },
    hours: { value: 1, why: "A shorter silence can be a restart." },
  },
  check(facts, limits) {
    const { marked, now } = facts;
    const gaps = gapsBetween(marked);
    const [usual, longest = 0] = [median(gaps), maxBy(gaps, (gap) => gap)];
    const silence = (now ?? 0) - (marked.at(-1)?.start ?? Infinity);
    // One interval between commits says nothing of what is usual.
    if (usual === null || marked.length < 3) return [];
    if (silence < Math.max(limits.hours * HOUR, limits.intervals * usual, 2 * longest)) return [];
    return about(facts, marked.slice(-1), {
      severity: "warning",
      title: `No checkpoint has been committed for ${duration(silence)}, where one used to come every ${duration(usual)}.`,
      detail: "A round with no new data makes no commit, so a quiet source and a stopped job look the same from here.",
      action:
        "Check that the job runs, and compare the checkpoint with the source's newest position (`hudi-rca explain L8`).",
    });
  },
});

const partitionFrozen = defineRule({
  id: "partition-frozen",
  about: "a Kafka partition that stands still while others advance",
  thresholds: {
    rounds: { value: 10, why: "A quiet key range can leave one partition still for a few rounds." },
  },
  check(facts, limits) {
    const moving = facts.marked.filter(({ kind, movement }) => kind === "kafka" && movement === "advanced");
    const [recent, earlier] = [moving.slice(-limits.rounds), moving.slice(0, -limits.rounds)];
    const topic = recent.at(-1)?.topic;
    const [lately, before] = [movedIn(recent), movedIn(earlier.filter((round) => round.topic === topic))];
    // A partition that never moved is merely unused.
    const partitions = (recent.at(-1)?.partitions ?? [])
      .map(({ partition }) => partition)
      .filter((one) => before.has(one) && !lately.has(one));
    if (partitions.length === 0) return [];
    return about(facts, recent, {
      severity: "info",
      title: `${partitions.length === 1 ? "Partition" : "Partitions"} ${series(partitions.map(String))} of ${topic} stood still in the last ${recent.length} rounds, while others advanced.`,
      action: "Compare with the topic's end offsets: equal means that nothing is produced there.",
      partitions,
    });
  },
});

const reset = defineRule({
  id: "reset",
  about: "a source checkpoint that an operator replaced or discarded",
  check(facts) {
    const resets = facts.marked.filter(({ movement }) => movement === "reset");
    const last = resets.at(-1);
    if (!last) return [];
    const replaced = last.resetTo ? `was reset to '${last.resetTo}'` : "was discarded";
    const how = last.advance === null && last.topic ? `moved to topic ${last.topic}` : replaced;
    return about(facts, resets, {
      severity: "info",
      title: `The checkpoint ${how} at ${last.instant}${resets.length > 1 ? ` (${resets.length} resets in all)` : ""}.`,
      detail:
        "Someone changed `--checkpoint`, `--ignore-checkpoint` or the topic. What lay between the old and the new position was skipped, or read twice.",
    });
  },
});

function movedIn(rounds: CheckpointRound[]): Set<number> {
  const moved = rounds.flatMap(({ partitions }) => partitions).filter(({ advance }) => advance !== 0);
  return new Set(moved.map(({ partition }) => partition));
}

export const CHECKPOINT_RULES = [rewound, frozen, missing, atSourceLimit, idle, partitionFrozen, reset];

export async function judgeCheckpoints(
  facts: Omit<CheckpointFacts, "marked">,
  overrides?: Overrides,
): Promise<RuleResults<Found>> {
  const marked = facts.rounds.filter(({ checkpoint }) => checkpoint !== null);
  const { findings, checked } = await runRules(CHECKPOINT_RULES, { ...facts, marked }, overrides);
  const unexamined = missingEvidence("needs a commit that stores a checkpoint");
  return {
    findings,
    checked: checked.map((rule) =>
      rule.status === "clear" && marked.length === 0 ? { ...rule, ...unexamined } : rule,
    ),
  };
}
