// The one place that every proposed setting passes through on its way into a report.
import { keyIn, spellingsOf } from "../../catalog/config.js";
import { keyCatalog } from "../../catalog/config-keys.js";
import { findHazard, type Stakes } from "../../catalog/hazards.js";
import { present, unique } from "../../core/collections.js";
import type { Change, Finding } from "../../core/finding.js";
import type { Constraint, Values } from "./constraint.js";
import { ENGINE_CONSTRAINTS, nameForEngine } from "./engines.js";
import { HUDI_CONSTRAINTS } from "./hudi-constraints.js";
import {
  effectiveValue,
  hasValue,
  INDEX_TYPE,
  indexType,
  isSameNumber,
  type Proposal,
  propose,
  type TargetJob,
} from "./job.js";
import { SPARK_CONSTRAINTS } from "./spark-constraints.js";
import { STREAMER_CONSTRAINTS } from "./streamer-constraints.js";
import { VALUE_CONSTRAINTS } from "./values.js";

const CONSTRAINTS = [
  ...ENGINE_CONSTRAINTS,
  ...STREAMER_CONSTRAINTS,
  ...HUDI_CONSTRAINTS,
  ...SPARK_CONSTRAINTS,
  ...VALUE_CONSTRAINTS,
];

export type Review =
  /** `changes` includes the settings that the proposed ones need. */
  | { status: "offered"; changes: Change[]; stakes: Stakes | null }
  | { status: "in-force" }
  | { status: "inert" | "refused"; why: string };

/** What became of one proposal. */
interface Verdict {
  accepted: Proposal[];
  inert?: string;
  refused?: string;
}

/** Reviews the settings of one remedy together. A remedy with no settings is offered as it is. */
export function reviewChanges(proposals: readonly Proposal[]): Review {
  const verdict = merge(proposals.map((proposal) => judge(proposal, CONSTRAINTS)));
  if (verdict.refused) return { status: "refused", why: verdict.refused };
  const all = [...new Map(verdict.accepted.map((one) => [one.key, one])).values()];
  // A remedy that only restores defaults is kept: the fault shows that something outside the given config changed them.
  const needed = all.filter((one) => !(proposals.includes(one) && isDefault(one)));
  const accepted = needed.length > 0 ? needed : all;
  if (accepted.length === 0 && proposals.length > 0) {
    return verdict.inert ? { status: "inert", why: verdict.inert } : { status: "in-force" };
  }
  const changes = accepted.map(({ job, key, current, proposed }) => ({
    key: nameForEngine(job, key),
    current,
    proposed,
  }));
  return { status: "offered", changes, stakes: combinedStakes(accepted) };
}

/**
 * Applies the constraints in order. A setting that one constraint adds is judged by all the other constraints but not
 * by that one, so the review cannot loop.
 */
function judge(proposal: Proposal, constraints: readonly Constraint[]): Verdict {
  const { job, key, proposed } = proposal;
  const spellings = spellingsOf(key);
  const companions: Verdict[] = [];
  for (const constraint of constraints) {
    const applies = spellings.some((name) => constraint.keys.test(name)) && (constraint.values?.test(proposed) ?? true);
    const ruling = applies && constraint.rule(job, proposed, key);
    if (!ruling) continue;
    if ("inert" in ruling || "refused" in ruling) return { accepted: [], ...ruling };
    const others = constraints.filter((other) => other !== constraint);
    if ("instead" in ruling) return merge(judgeAll(job, ruling.instead, others));
    companions.push(...judgeAll(job, ruling.alsoSet, others));
  }
  return isInForce(proposal) ? { accepted: [] } : merge([{ accepted: [proposal] }, ...companions]);
}

const judgeAll = (job: TargetJob, values: Values, constraints: readonly Constraint[]): Verdict[] =>
  Object.entries(values).map(([key, value]) => judge(propose(job, key, value), constraints));

const merge = (verdicts: Verdict[]): Verdict => ({
  accepted: verdicts.flatMap(({ accepted }) => accepted),
  inert: verdicts.map(({ inert }) => inert).find(present),
  refused: verdicts.map(({ refused }) => refused).find(present),
});

/**
 * Whether the job already has the proposed value. Letter case is ignored for booleans and fixed choices. It matters in
 * a name, and in an enum constant that is proposed in upper case because Hudi needs that.
 */
function isInForce({ job, key, current, proposed }: Proposal): boolean {
  if (current === proposed || isSameNumber(current ?? "", proposed)) return true;
  if (current?.toLowerCase() !== proposed.toLowerCase() || proposed === proposed.toUpperCase()) return false;
  return (
    /^(?:true|false)$/.test(proposed) ||
    keyIn(key, job.version ?? keyCatalog().releases.at(-1) ?? null)?.values !== undefined
  );
}

const isDefault = ({ job, key, current, proposed }: Proposal): boolean =>
  current === null && (key === INDEX_TYPE ? indexType(job) === proposed : hasValue(job, key, proposed) === true);

/** To go back to the key, the partitioning or the ordering that the table was created with puts nothing at stake. */
const restoresTableValue = ({ job, proposed }: Proposal): boolean =>
  !/^(?:true|false|\d+)$/i.test(proposed) && (job.tableProperties ?? []).some(({ value }) => value === proposed);

/** What these changes can lose between them, or `null` when nothing. */
export function combinedStakes(proposals: readonly Proposal[]): Stakes | null {
  const hazards = proposals
    .filter((proposal) => !restoresTableValue(proposal))
    .map(({ job, key, proposed }) =>
      findHazard(key, proposed, key === INDEX_TYPE ? indexType(job) : effectiveValue(job, key)),
    )
    .filter(present);
  if (hazards.length === 0) return null;
  return {
    loss: unique(hazards.map(({ loss }) => loss)).join(" "),
    precondition: unique(hazards.map(({ precondition }) => precondition)).join(" "),
  };
}

/**
 * Reviews the changes of a rule's finding. When none is left, the words that went with them go too, and the reason
 * or the finding's `actionIfSet` takes their place. A change that was not made by `propose` is judged by its own current value alone.
 */
export function reviewFinding<Found>(finding: Found): Found {
  const { actionIfSet, ...proposed } = finding as Remedy;
  const { action, changes, loss, precondition, risk, ...observation } = proposed;
  if (!changes?.length) return proposed as Found;
  const review = reviewChanges(changes.map(asProposal));
  if (review.status === "offered")
    return { ...proposed, changes: review.changes, ...(!loss && review.stakes) } as Found;
  const instead = [review.status !== "in-force" && review.why, actionIfSet].filter(present).join(" ");
  return { ...observation, changes: [], ...(instead && { action: instead }) } as Found;
}

/** The part of a finding that says what to do, before the review. */
export interface Remedy extends Pick<Finding, "action" | "changes" | "loss" | "precondition" | "risk"> {
  /** What to do when none of the `changes` is left to make. */
  actionIfSet?: string;
}

function asProposal(change: Change | Proposal): Proposal {
  if ("job" in change) return change;
  const settings = change.current === null ? [] : [{ key: change.key, value: change.current, origin: "" }];
  return { ...change, job: { settings, version: null } };
}
