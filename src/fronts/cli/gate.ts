// Implements `--fail-on` and `--threshold`, with which a command can fail a CI job.
import { type Command, InvalidArgumentError } from "commander";
import { groupBy, maxBy, unique } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import type { Finding, RuleStatus } from "../../core/finding.js";
import { duration, percent, series } from "../../core/format.js";
import { HOUR, MINUTE, type Millis, SECOND } from "../../core/units.js";
import type { Overrides } from "../../rules/rule.js";
import { SEVERITIES } from "../../rules/severity.js";
import { EXIT, say } from "./output.js";

const MEASURES = {
  duration: "the run took more than",
  gain: "one finding can gain more than",
  slower: "the time grew by more than",
  "slower-work": "the time that more data does not explain grew by more than",
};
type Measure = keyof typeof MEASURES;

/** What `config check` calls two of the severities. */
const SHOWN_AS = new Map([
  ["error", "critical"],
  ["note", "info"],
]);

const UNITS: Record<string, Millis> = { ms: 1, s: SECOND, m: MINUTE, h: HOUR };

type Condition = { text: string } & (
  | { kind: "word" }
  | { kind: "limit"; measure: Measure; amount: number; unit: string }
);

export interface GateFlags {
  failOn?: Condition[];
  threshold?: Overrides;
}

/** A measured time, and the total against which a limit in percent is taken. */
export interface MeasuredTime {
  ms: Millis;
  of: Millis;
}

/** What a command knows beyond its findings. */
export interface GateFacts {
  /** Whether the run failed. `null` where the input cannot show it. */
  failed: boolean | null;
  /** Why `failed` is `null`, where there is more to say than that the input does not show it. */
  whyUnknown?: string;
  /** The length of the run, where there is one. */
  durationMs?: Millis | null;
  /** The log stops before the run does, so the run took at least `durationMs`. */
  isUnfinished?: boolean;
  /** A fault that is not among the findings, in words. It is as grave as a critical finding. */
  fault?: string | null;
  /** Why finding nothing proves nothing, as when the question that was asked got no answer. */
  whyUnsettled?: string | null;
  /** The id of the pattern that a failure is attributed to. */
  attribution?: string | null;
  /** Ids that can be named, beyond those of the rules that were checked. */
  ids?: readonly string[];
  /** Those of the `ids` that the input cannot rule out. */
  unexamined?: readonly string[];
  slower?: MeasuredTime | null;
  slowerWork?: MeasuredTime | null;
}

interface Gated {
  findings: readonly Finding[];
  checked: readonly RuleStatus[];
}

/** Adds both flags. `measures` are the limits that this command can test. */
export function withGate(command: Command, measures: readonly Measure[] = ["duration", "gain"]): Command {
  return withThreshold(withFailOn(command, measures));
}

export function withThreshold(command: Command): Command {
  return command.option("--threshold <rule.name=value>", "override a threshold; may be repeated", parseThreshold);
}

export function withFailOn(command: Command, measures: readonly Measure[]): Command {
  const limits = measures.map((measure) => `${measure}=${measure === "duration" ? "30m" : "20%"}`);
  const conditions = series(["failed", "a severity", "a finding's id", ...limits], Infinity, "or");
  const parse = (list: string, earlier: Condition[] = []): Condition[] => [
    ...earlier,
    ...list.split(",").map((text) => parseCondition(text.trim(), measures)),
  ];
  return command.option("--fail-on <conditions>", `exit 3 on any of: ${conditions}`, parse);
}

function parseThreshold(text: string, earlier: Overrides = {}): Overrides {
  const [, name, value, percentSign] = /^\s*([^=\s]+)\s*=\s*(\d+(?:\.\d+)?|\.\d+)(%?)\s*$/.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Write it as rule.name=number.");
  return { ...earlier, [name]: Number(value) / (percentSign ? 100 : 1) };
}

function parseCondition(text: string, measures: readonly Measure[]): Condition {
  const [word = "", limit] = text
    .toLowerCase()
    .split(/[=>]+/, 2)
    .map((part) => part.trim());
  if (word === "") throw new InvalidArgumentError("A condition is empty.");
  if (limit === undefined && !Object.hasOwn(MEASURES, word)) return { text, kind: "word" };
  const measure = measures.find((name) => name === word);
  if (!measure) throw new InvalidArgumentError(`This command can limit ${series(measures) || "nothing"}.`);
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?(ms|s|m|h|%)$/.exec(limit ?? "") ?? [];
  if (unit === undefined || (measure === "duration" && unit === "%")) {
    throw new InvalidArgumentError(`Give a limit with its unit, such as ${measure}=90s.`);
  }
  return { text, kind: "limit", measure, amount: Number(amount), unit };
}

/** Tests the `--fail-on` conditions, sets the exit code and says why on stderr. Call it after the report is printed. */
export function gate(report: Gated, flags: GateFlags, facts: GateFacts): void {
  const held = (flags.failOn ?? []).flatMap((condition) => {
    const reason =
      condition.kind === "word" ? wordHolds(condition.text, report, facts) : limitHolds(condition, report, facts);
    return reason === null ? [] : `--fail-on ${condition.text}: ${reason}`;
  });
  const broken = report.checked.flatMap((rule) =>
    rule.status === "rule-error" ? `the rule ${rule.id} failed: ${rule.why}` : [],
  );
  const unchecked = report.checked.filter(({ status }) => status === "missing-evidence").map(({ id }) => id);
  const severity = held.length === 0 && flags.failOn?.find(({ text }) => severityNamed(text) >= 0);
  const whyUnsettled = severity && broken.length === 0 && (facts.whyUnsettled ?? undecidedRules(report));
  if (severity && whyUnsettled) throw untestable(severity.text, whyUnsettled);
  const gaps =
    severity && unchecked.length > 0 ? [`--fail-on does not cover what was not given: ${series(unchecked)}`] : [];
  for (const line of [...held, ...broken, ...gaps]) say(`hudi-rca: ${line}`);
  if (broken.length > 0) process.exitCode = EXIT.checkFailed;
  else if (held.length > 0) process.exitCode = EXIT.unhealthy;
}

/** Names the rules that looked at the given input and could not decide, with what each needs. */
function undecidedRules({ checked }: Gated): string | null {
  const open = checked.flatMap((rule) => (rule.status === "missing-evidence" && !rule.notGiven ? rule : []));
  const reasons = [...groupBy(open, ({ why }) => why)].map(
    ([why, rules]) => `${series(rules.map(({ id }) => id))} (${why})`,
  );
  return reasons.length > 0 ? `nothing was found, but these could not decide: ${reasons.join("; ")}` : null;
}

const untestable = (condition: string, why = "the input does not show it"): InputError =>
  new InputError(`--fail-on ${condition} cannot be tested: ${why}`);

/** The place of a severity in `SEVERITIES`, or -1 for any other word. */
function severityNamed(word: string): number {
  const singular = word.toLowerCase().replace(/s$/, "");
  return SEVERITIES.findIndex((severity) => severity === (SHOWN_AS.get(singular) ?? singular));
}

function wordHolds(text: string, { findings, checked }: Gated, facts: GateFacts): string | null {
  const word = text.toLowerCase();
  if (word === "failed" && facts.failed === null) throw untestable(text, facts.whyUnknown);
  if (word === "failed") return facts.failed ? "the run failed" : null;
  const level = severityNamed(word);
  if (level >= 0) {
    const grave = findings.filter(({ severity }) => SEVERITIES.indexOf(severity) <= level);
    return grave.length > 0 ? `found ${series(unique(grave.map(({ id }) => id)))}` : (facts.fault ?? null);
  }
  const named = (id: string | null | undefined): boolean => id?.toLowerCase() === word;
  if (named(facts.attribution) || findings.some(({ id }) => named(id))) return "it was found";
  const rule = checked.find(({ id }) => named(id));
  // A rule's finding can be reported under the id of a pattern, or of a rule that covers it.
  if (rule?.status === "found") return "it was found";
  if (rule?.status === "missing-evidence") throw untestable(text, `it ${rule.why}`);
  if (facts.unexamined?.some(named)) throw untestable(text);
  if (rule || facts.ids?.some(named)) return null;
  throw new InputError(`--fail-on ${text}: no such condition or rule; --help lists the conditions`);
}

function limitHolds(limit: Condition & { kind: "limit" }, report: Gated, facts: GateFacts): string | null {
  const measured = measure(limit.measure, report, facts);
  if (!measured) throw untestable(limit.text);
  const allowed = limit.amount * (UNITS[limit.unit] ?? measured.of / 100);
  if (measured.ms <= allowed) {
    if (facts.isUnfinished && limit.measure !== "gain")
      throw untestable(limit.text, "the log stops before the run does");
    return null;
  }
  const actual = limit.unit === "%" ? percent(measured.ms / measured.of) : duration(measured.ms);
  return `${MEASURES[limit.measure]} ${limit.amount}${limit.unit} (${actual})`;
}

function measure(
  name: Measure,
  { findings }: Gated,
  { durationMs, slower, slowerWork }: GateFacts,
): MeasuredTime | null {
  if (name === "slower") return slower ?? null;
  if (name === "slower-work") return slowerWork ?? null;
  if (durationMs === null || durationMs === undefined) return null;
  const gainMs = maxBy(findings, (finding) => finding.gainMs ?? 0)?.gainMs ?? 0;
  return { ms: name === "gain" ? gainMs : durationMs, of: durationMs };
}
