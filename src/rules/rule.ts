// The one type of rule, and the one runner. Every family of rules differs only in the facts that it is given.
import type { Symptom } from "../catalog/patterns.js";
import { groupBy, minBy } from "../core/collections.js";
import { describeError } from "../core/errors.js";
import type { Finding, RuleStatus } from "../core/finding.js";
import { type Remedy, reviewFinding } from "./remedies/review.js";

/** A number that decides a verdict, and the reason for its value. */
export interface Threshold {
  value: number;
  why: string;
}

/** A finding as a rule returns it. The runner adds the rule's id. */
export type Observation = Omit<Finding, "id"> & Remedy;

/** What a rule says when it has no finding: that all is well, that it does not apply, or that it could not tell. */
export interface NoFinding {
  status: "clear" | "not-applicable" | "missing-evidence";
  why: string;
  notGiven?: true;
}

/** One finding, or several. An empty list means that the rule looked and found nothing. */
export type Outcome<Found = Observation> = Found | Found[] | NoFinding;

/** The part of a rule that `explain` and `--threshold` read. */
export interface RuleInfo<Limit extends string = string> {
  /** The rule's id. Name it for the symptom that it finds, and not for the cure. */
  id: string;
  /** What it looks for, in a few words. */
  about: string;
  thresholds?: Record<Limit, Threshold>;
  /** The values of `diagnose --symptom` that its findings explain. Such a finding leads that diagnosis. */
  symptoms?: readonly Symptom[];
  /** The symptom about rows that its findings only show to be possible. The answer for that symptom replaces them. */
  hintsAt?: Symptom;
  /** The ids of rules that say the same thing less fully. When this rule finds something, their findings about that table are dropped. */
  covers?: readonly string[];
}

type Having<Facts, Need extends keyof Facts> = Facts & { [K in Need]-?: NonNullable<Facts[K]> };

/** `Found` is the type of its findings, for a family whose findings have fields of their own. */
export interface Rule<Facts, Found = Observation, Need extends keyof Facts = keyof Facts, Limit extends string = string>
  extends RuleInfo<Limit> {
  /** The facts without which it cannot run. If one is absent, the runner reports that the rule could not tell. */
  needs?: readonly Need[];
  check(facts: Having<Facts, Need>, limits: Record<Limit, number>): Outcome<Found> | Promise<Outcome<Found>>;
}

/** Makes the `defineRule` of a family of rules that share their facts. */
export function rulesOver<Facts, Found = Observation>() {
  return <Need extends keyof Facts = never, Limit extends string = never>(
    rule: Rule<Facts, Found, Need, Limit>,
  ): Rule<Facts, Found> => rule as Rule<Facts, Found>;
}

export const notApplicable = (why: string): NoFinding => ({ status: "not-applicable", why });
/** The rule looked at what was given and could not decide. A gate on severity then does not pass. */
export const missingEvidence = (why: string): NoFinding => ({ status: "missing-evidence", why });
/** The rule is about something that was not given at all, such as the table beside an event log. */
export const notGiven = (why: string): NoFinding => ({ ...missingEvidence(why), notGiven: true });

/** Threshold values by `<rule id>.<name>`. */
export type Overrides = Record<string, number>;

/** The values of a rule's thresholds, with the user's overrides applied. */
export function limitsInForce<Limit extends string>({ id, thresholds }: RuleInfo<Limit>, overrides: Overrides = {}) {
  const declared = Object.entries<Threshold>(thresholds ?? {});
  const limits = declared.map(([name, { value }]) => [name, overrides[`${id}.${name}`] ?? value]);
  return Object.fromEntries(limits) as Record<Limit, number>;
}

export interface RuleResults<Found = Observation> {
  findings: (Found & { id: string })[];
  checked: RuleStatus[];
}

/** How a report speaks of a missing fact whose name in the code would not tell a user what to bring. */
const FACT_NAMES: Record<string, string> = {
  writer: "writer's config",
  faults: "table",
  dataFiles: "table's data folders",
  job: "JobManager's log",
  tableProperties: "table's hoodie.properties",
};

/** What came of running a rule: its findings, the reason that it has none, or the error that it threw. */
type Judgement<Found> = Found[] | NoFinding | { status: "rule-error"; why: string };

/**
 * Runs one rule with its thresholds, and reviews the settings that its findings propose. It never throws, so that one
 * broken rule leaves the others running.
 */
export async function runRule<Facts, Found>(
  rule: Rule<Facts, Found>,
  facts: Facts,
  overrides?: Overrides,
): Promise<Judgement<Found>> {
  const absent = absentFacts(rule, facts);
  if (absent.length > 0)
    return notGiven(`needs the ${absent.map((fact) => FACT_NAMES[String(fact)] ?? String(fact)).join(" and the ")}`);
  try {
    const outcome = await rule.check(facts as Having<Facts, keyof Facts>, limitsInForce(rule, overrides));
    return isNoFinding(outcome) ? outcome : ([outcome].flat() as Found[]).map(reviewFinding);
  } catch (error) {
    return { status: "rule-error", why: describeError(error) };
  }
}

/** Runs the rules side by side. The results are in the order of the rules. */
export async function runRules<Facts, Found>(
  rules: readonly Rule<Facts, Found>[],
  facts: Facts,
  overrides?: Overrides,
): Promise<RuleResults<Found>> {
  const results = rules.map(async (rule) => resultsFrom(rule.id, await runRule(rule, facts, overrides)));
  return joinResults(await Promise.all(results));
}

/** For rules whose evidence most inputs lack, such as a thread dump. Without it they are left out, and not listed. */
export function runApplicableRules<Facts, Found>(
  rules: readonly Rule<Facts, Found>[],
  facts: Facts,
  overrides?: Overrides,
): Promise<RuleResults<Found>> {
  return runRules(
    rules.filter((rule) => absentFacts(rule, facts).length === 0),
    facts,
    overrides,
  );
}

const isNoFinding = (outcome: unknown): outcome is NoFinding =>
  "why" in (outcome as object) && !("title" in (outcome as object));

function resultsFrom<Found>(id: string, outcome: Judgement<Found>): RuleResults<Found> {
  if (Array.isArray(outcome)) {
    const findings = outcome.map((finding) => ({ id, ...finding }));
    return { findings, checked: [{ id, status: findings.length > 0 ? "found" : "clear" }] };
  }
  const { status, why } = outcome;
  const scope = "notGiven" in outcome && { notGiven: outcome.notGiven };
  return { findings: [], checked: [status === "clear" ? { id, status } : { id, status, why, ...scope }] };
}

export function joinResults<Found>(results: RuleResults<Found>[]): RuleResults<Found> {
  return { findings: results.flatMap(({ findings }) => findings), checked: results.flatMap(({ checked }) => checked) };
}

/** From the most telling to the least. A pass for one table or writer does not speak for another that is undecided. */
const STATUSES: RuleStatus["status"][] = ["rule-error", "found", "missing-evidence", "clear", "not-applicable"];

/** Joins what the same rules gave for several tables or writers. Each rule is listed once, with its most telling status. */
export function mergeResults<Found>(results: RuleResults<Found>[]): RuleResults<Found> {
  const { findings, checked } = joinResults(results);
  const mostTelling = (statuses: RuleStatus[]) => minBy(statuses, ({ status }) => STATUSES.indexOf(status)) ?? [];
  return { findings, checked: [...groupBy(checked, ({ id }) => id).values()].flatMap(mostTelling) };
}

/**
 * Drops the findings that are covered by one of `rules` that has found something in the same table. A rule that does
 * not say which table it means is taken to mean `mainTable`, or else every table.
 */
export function withoutOverlap<Found extends object>(
  { findings, checked }: RuleResults<Found>,
  rules: readonly RuleInfo[],
  mainTable?: string | null,
): RuleResults<Found> {
  const found = new Set(checked.filter(({ status }) => status === "found").map(({ id }) => id));
  const covering = rules.filter(({ id, covers }) => covers && found.has(id));
  const tablesOf = ({ id }: RuleInfo) => findings.flatMap((one) => (one.id === id && "table" in one ? one.table : []));
  const isAbout = (rule: RuleInfo, table: unknown): boolean => {
    const tables = tablesOf(rule);
    return tables.length > 0 ? tables.includes(table) : !mainTable || mainTable === table;
  };
  const isCovered = (finding: Found & { id: string }): boolean =>
    covering.some(
      (rule) => rule.covers?.includes(finding.id) && (!("table" in finding) || isAbout(rule, finding.table)),
    );
  return { findings: findings.filter((finding) => !isCovered(finding)), checked };
}

/** The results with only the given findings. A rule that has none left counts as clear. */
export function keepingOnly(findings: Finding[], checked: RuleStatus[]): RuleResults {
  const isDropped = ({ id, status }: RuleStatus) => status === "found" && !findings.some((kept) => kept.id === id);
  return { findings, checked: checked.map((rule) => (isDropped(rule) ? { id: rule.id, status: "clear" } : rule)) };
}

function absentFacts<Facts>({ needs = [] }: Rule<Facts, unknown>, facts: Facts): (keyof Facts)[] {
  return needs.filter((need) => facts[need] === null || facts[need] === undefined);
}

/** Gives `<id>: <message>` for each rule that threw an error. */
export const ruleErrors = (checked: readonly RuleStatus[]): string[] =>
  checked.flatMap((rule) => (rule.status === "rule-error" ? `${rule.id}: ${rule.why}` : []));
