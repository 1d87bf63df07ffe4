// What the rules for duplicates share. Each gives the cause of the incidents of one mechanism, and what stops new ones.
import { compareText, groupBy, unique } from "../../core/collections.js";
import type { Change } from "../../core/finding.js";
import { count, number } from "../../core/format.js";
import type { KeyAnalysis } from "../../derive/keys/duplicates.js";
import { type Incident, keysIn, type Mechanism, type Origin } from "../../derive/keys/incidents.js";
import { propose, type TargetJob } from "../remedies/job.js";
import { type Observation, type Rule, rulesOver, type Threshold } from "../rule.js";

export interface DuplicateFacts extends KeyAnalysis {
  /** The writer, as far as it is known. */
  job: TargetJob;
}

export interface DuplicateCause extends Observation {
  cause: Exclude<Mechanism, "other-partition"> | "partition-changed" | "by-design";
  /** The keys that it explains. When only a sample of the keys was traced, this is scaled up from the sample. */
  keys: number;
  /** The earliest commit known to have added one of the extra rows. */
  began: string;
  /** `false` when older file versions are gone, so that an earlier commit may have begun it. */
  beganIsExact: boolean;
  /** How many commits added such rows. */
  commits: number;
  /** The two rows of one key that the text quotes. Empty when the figures come from the result of a query. */
  example: { recordKey: string; partition: string; path: string }[];
  /** The key, partition and ordering fields, which the text may name. */
  columns: string[];
}

/** The incidents that share one mechanism, with ready-made phrases for describing them. */
export interface Case {
  analysis: KeyAnalysis;
  job: TargetJob;
  incidents: Incident[];
  /** The earliest of the incidents. */
  first: Incident;
  /** Such as `130 keys`. */
  keys: string;
  /** Such as `Upsert 20270102115533997`, or `Upsert 20270102115533997 and 2 later commits`. */
  culprit: string;
  /** Whether the incidents have real keys, partitions and files. Those from a query's result have only commits. */
  hasRows: boolean;
  /** Proposes a setting for the writer. */
  setting(key: string, value: string | boolean): Change;
}

type Explanation = Pick<DuplicateCause, "title" | "detail" | "action" | "changes" | "loss" | "precondition" | "risk"> &
  Partial<Pick<DuplicateCause, "cause" | "severity">>;

const MOST_COMMITS_CITED = 5;
const defineRule = rulesOver<DuplicateFacts, DuplicateCause>();

export function defineCause<Limit extends string = never>(definition: {
  id: string;
  about: string;
  mechanism: Mechanism;
  thresholds?: Record<Limit, Threshold>;
  explain(found: Case, limits: Record<Limit, number>): Explanation;
}): Rule<DuplicateFacts, DuplicateCause> {
  const { mechanism, explain, ...info } = definition;
  return defineRule({
    ...info,
    check(analysis, limits) {
      const incidents = analysis.incidents.filter((incident) => incident.mechanism === mechanism);
      const byCommit = [...groupBy(incidents, ({ later }) => later.commit)].sort(([a], [b]) => compareText(a, b));
      const first = byCommit[0]?.[1][0];
      if (!first) return [];
      const traced = keysIn(incidents);
      const keys = Math.min(
        Math.round((traced * analysis.counts.repeatedKeys) / analysis.tracedKeys),
        analysis.counts.repeatedKeys,
      );
      const isEstimate = keys !== traced && traced < analysis.tracedKeys;
      const later = byCommit.length > 1 ? ` and ${count(byCommit.length - 1, "later commit")}` : "";
      const found: Case = {
        analysis,
        job: analysis.job,
        incidents,
        first,
        keys: `${isEstimate ? "about " : ""}${count(keys, "key")}`,
        culprit: capitalised(
          `${writeName(first.later)}${first.later.isExact ? "" : " (or an earlier commit)"}${later}`,
        ),
        hasRows: analysis.coverage !== null,
        setting: (key, value) => propose(analysis.job, key, value),
      };
      const { recordKeyFields, partitionFields, orderingFields } = analysis.table.properties;
      const cited = unique([first.earlier.commit, ...byCommit.slice(0, MOST_COMMITS_CITED).map(([time]) => time)]);
      return {
        severity: "critical",
        cause: mechanism === "other-partition" ? "partition-changed" : mechanism,
        keys,
        began: first.later.commit,
        beganIsExact: first.later.isExact,
        commits: byCommit.length,
        example: (found.hasRows ? [first.earlier, first.later] : []).map(({ storedKey, partition, path }) => ({
          recordKey: storedKey,
          partition,
          path,
        })),
        columns: unique([...recordKeyFields, ...partitionFields, ...orderingFields]),
        evidence: cited.map((time) => ({ kind: "instant", time })),
        ...explain(found, limits),
      };
    },
  });
}

/** Such as `bulk insert 20270102115438457`. */
export const writeName = ({ write, commit }: Origin): string =>
  `${write?.operation?.replaceAll("_", " ") ?? "commit"} ${commit}`;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const shareText = (part: number, whole: number): string =>
  part === whole ? `all ${number(whole)}` : `${number(part)} of the ${number(whole)}`;

export const fieldNames = (fields: string[], otherwise: string): string =>
  fields.map((field) => `\`${field}\``).join(", ") || otherwise;
