// What a report says about its own rules: one line on those that could not run, and under `--verbose` all of them.
import { groupBy, present, unique } from "../../core/collections.js";
import type { RuleStatus } from "../../core/finding.js";
import { count, series } from "../../core/format.js";
import type { RuleInfo } from "../../rules/rule.js";
import { type Block, facts, type LabelledRow, note, section } from "../view.js";

/** Spark logs executors' memory only under a setting that few jobs have, so saying that it is missing tells nothing. */
const SELDOM_POSSIBLE = ["memory-headroom"];

/** How a rule begins its reason when more evidence would let it run. */
const NEEDS = "needs ";

type Unexamined = Extract<RuleStatus, { why: string }>;

const isUnexamined = (rule: RuleStatus): rule is Unexamined =>
  rule.status === "missing-evidence" || rule.status === "rule-error";

/** The rules that could not run, as far as that is worth a reader's attention. */
export const unexaminedRules = (checked: readonly RuleStatus[]): Unexamined[] =>
  checked.filter(isUnexamined).filter(({ id, status }) => status === "rule-error" || !SELDOM_POSSIBLE.includes(id));

/** What a rule looks for, in words. */
export const describeRule = (id: string, rules: readonly RuleInfo[]): string =>
  rules.find((rule) => rule.id === id)?.about ?? id;

/** One line on what was not examined, and what it would take. */
export function unexaminedNote(checked: readonly RuleStatus[], rules: readonly RuleInfo[]): Block[] {
  const open = unexaminedRules(checked);
  const needy = open.length > 1 ? open.filter(({ why }) => why.startsWith(NEEDS)) : [];
  const needs = unique(needy.map(({ why }) => why.slice(NEEDS.length)));
  // "The Hudi version" says enough for "the Hudi version, in a catalogued line" too.
  const distinct = needs.filter((need) => !needs.some((other) => need.startsWith(`${other},`)));
  const parts = [
    needy.length > 0 && `${count(needy.length, "check that needs", "checks that need")} ${series(distinct, Infinity)}`,
    ...[
      ...groupBy(
        open.filter((rule) => !needy.includes(rule)),
        ({ why }) => why,
      ),
    ].map(
      ([why, alike]) =>
        `${alike.length > 1 ? count(alike.length, "check") : describeRule(alike[0]?.id ?? "", rules)} (${why})`,
    ),
  ].filter(present);
  return parts.length > 0 ? [note(`Not examined: ${parts.join("; ")}.`)] : [];
}

export function everyCheck(checked: readonly RuleStatus[], title = "Checks"): Block[] {
  const ids = (rules: readonly RuleStatus[]): string => rules.map(({ id }) => id).join(", ");
  const withStatus = (label: string, status: RuleStatus["status"]): LabelledRow | "" => {
    const list = ids(checked.filter((rule) => rule.status === status));
    return list && [label, list];
  };
  const unexamined = [...groupBy(checked.filter(isUnexamined), ({ why }) => why)];
  return section(
    title,
    checked.length > 0 &&
      facts(
        withStatus("Found", "found"),
        withStatus("Passed", "clear"),
        withStatus("Do not apply", "not-applicable"),
        ...unexamined.map(([why, rules]): LabelledRow => ["Not checked", `${ids(rules)} (${why})`]),
      ),
  );
}
