// A health check is a rule over a table's facts. It has at most one finding, and can ask what other checks found.
import { memoize } from "../../core/collections.js";
import type { RuleStatus } from "../../core/finding.js";
import type { TableFacts } from "../../derive/table/facts.js";
import type { TargetJob } from "../remedies/job.js";
import type { Remedy } from "../remedies/review.js";
import { type NoFinding, type Observation, type Overrides, type Rule, runRule } from "../rule.js";
import { CheckLog } from "./log.js";

export interface HealthContext extends TableFacts {
  /** The writer, for the settings that a check proposes. */
  job: TargetJob;
  /** Where the running check reads settings and writes down what it measures. */
  log: CheckLog;
  /** Runs another check, unless it has run already. */
  judge(check: Check): Promise<Judged>;
}

export interface FaultDetails extends Remedy {
  /** The failure pattern that this is a case of. */
  pattern?: string;
  /** The instant at fault. */
  instant?: string | undefined;
  /** The check that would explain this fault. It counts only if it finds a fault too. */
  cause?: Check | undefined;
}

export type HealthFinding = Observation & FaultDetails;

/** What a check adds when it could not tell. */
interface OpenQuestion {
  /** What would settle it: a property's key, or an input in words. */
  needs?: string;
  /** What it saw that may well be a fault. */
  doubt?: string;
  /** Storage did not give a file that is there. The table as a whole then cannot pass. */
  isUnread?: true;
}

export type HealthOutcome = HealthFinding | (NoFinding & FaultDetails & OpenQuestion);

export interface Check<Limit extends string = string> extends Rule<HealthContext, HealthFinding, never, Limit> {
  /** The failure pattern that its finding is a case of, unless the finding names another. */
  pattern?: string;
  /** Whether it has a verdict when the timeline is empty. */
  ignoresTimeline?: boolean;
  check(context: HealthContext, limits: Record<Limit, number>): Promise<HealthOutcome>;
}

export interface Judged {
  check: Check;
  /** The check's outcome. Its `why` is the summary that the report prints. */
  verdict: FaultDetails & OpenQuestion & { status: RuleStatus["status"]; why: string };
  /** Set when the check is unhealthy. */
  fault: HealthFinding | null;
  log: CheckLog;
}

export const defineCheck = <Limit extends string = never>(check: Check<Limit>): Check => check as Check;

/** What a table and the settings that were given show of the job that writes it. */
export function jobWriting({ table, writer }: TableFacts): TargetJob {
  const { settings, version, flink, applyAllDefaults } = writer;
  const tableProperties = [...table.properties.values].map(([key, value]) => ({ key, value, origin: "" }));
  return { settings, version, engine: flink ? "flink" : null, hasWholeConfig: applyAllDefaults, tableProperties };
}

/** Gives the function that runs a check on this table. Each check runs once, however often it is asked for. */
export function healthJudge(facts: TableFacts, job: TargetJob, overrides?: Overrides): HealthContext["judge"] {
  const judge = memoize(async (check: Check): Promise<Judged> => {
    const log = new CheckLog(facts.writer);
    const canRun = facts.instants.length > 0 || check.ignoresTimeline;
    const outcome = canRun
      ? await runRule<HealthContext, HealthFinding>(check, { ...facts, job, log, judge }, overrides)
      : WITHOUT_TIMELINE;
    if (!Array.isArray(outcome)) return { check, verdict: outcome, fault: null, log };
    const fault = outcome[0] ? { pattern: check.pattern, ...outcome[0] } : null;
    return { check, verdict: { ...fault, status: fault ? "found" : "clear", why: fault?.title ?? "" }, fault, log };
  });
  return judge;
}

export const healthy = (why: string): NoFinding => ({ status: "clear", why });

export function unhealthy(title: string, details: FaultDetails & { action: string }): HealthOutcome {
  const evidence = details.instant ? [{ kind: "instant", time: details.instant } as const] : [];
  return { severity: "critical", title, evidence, ...details };
}

export const lacking = (needs: string, why: string) => ({ status: "missing-evidence", why, needs }) as const;

export const unread = (why: string) =>
  ({ ...lacking("read access to the table's files", why), isUnread: true }) as const;

/** Readers of Hudi's own checker take the property's name from these opening words. */
export function lackingProperty(key: string, measured: string, isFaultByDefault = true): HealthOutcome {
  const why = `Writer property '${key}' was not supplied, so there is no verdict. ${measured}`;
  const doubt = `${measured} That is a fault unless the writer's \`${key}\` allows it.`;
  return { ...lacking(key, why), ...(isFaultByDefault && { doubt }) };
}

const WITHOUT_TIMELINE = lacking(
  "the table's timeline",
  "There is no instant: the table is new, or its timeline is lost or was left out.",
);

export const NEEDS_CONTENT = "the content of the files in .hoodie";
export const NEEDS_DATA = "the table's data folders";
