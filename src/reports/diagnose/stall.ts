// What a job that did not fail is doing, or waiting for. It is loaded only when some evidence can say.
import { maxBy } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import type { Finding } from "../../core/finding.js";
import { type DriverLog, tellsOfTime } from "../../derive/run/driver/model.js";
import type { Evidence } from "../../evidence/evidence.js";
import type { Facts } from "../../rules/failures/facts.js";
import { type Overrides, type RuleResults, runApplicableRules } from "../../rules/rule.js";
import type { StuckFacts } from "../../rules/stuck/facts.js";
import { MULTI_TABLE_RULES, STUCK_RULES } from "../../rules/stuck/index.js";

export interface Stall extends RuleResults {
  lead: Finding | null;
  /** The ids of patterns that it contradicts. */
  ruledOut: string[];
  warnings: string[];
}

/** Also names the gaps of the run's timeline. */
export async function stallOf(facts: Facts, overrides?: Overrides): Promise<Stall> {
  const { evidence, failure, run, settings } = facts;
  const warnings: string[] = [];
  let driverLog = failure && !run ? null : await driverLogOf(evidence, warnings);
  if (run) {
    const { nameGaps } = await import("../../derive/run/driver/name-gaps.js");
    const tables = evidence.tables.map(({ table }) => table);
    const mismatchReason = await nameGaps(run.timeline, { run: run.run, tables, driverLog });
    if (mismatchReason) {
      warnings.push(`${mismatchReason}.`);
      driverLog = null;
    }
  }
  const dumps = [...new Map(evidence.threadDumps.map((dump) => [dump.source, dump])).values()];
  const stuck: StuckFacts = {
    eventLog: run,
    driverLog,
    dumps: dumps.length > 0 ? dumps : null,
    streamer: evidence.configs.findLast(
      (config): config is NonNullable<StuckFacts["streamer"]> => config.streamer !== null,
    ),
    logs: evidence.logs.length > 0 ? evidence.logs : null,
    settings,
    version: facts.hudiVersion?.value ?? null,
  };
  const results = await runApplicableRules(failure ? MULTI_TABLE_RULES : STUCK_RULES, stuck, overrides);
  return {
    ...results,
    lead: failure ? null : leadOf(results),
    ruledOut: isHeldUp(results, driverLog) ? [NO_NEW_DATA] : [],
    warnings,
  };
}

/** The rules are in the order of their nearness to a cause. Among losses of time, the largest leads. */
function leadOf({ findings }: RuleResults): Finding | null {
  const first = findings.find(({ severity }) => severity !== "info");
  return (first?.gainMs === undefined ? first : maxBy(findings, ({ gainMs }) => gainMs ?? 0)) ?? null;
}

const NO_NEW_DATA = "HUDI-RCA-038";

/** An empty round or a checkpoint that stands still then says nothing of the source. */
function isHeldUp({ findings }: RuleResults, log: DriverLog | null): boolean {
  const lastRound = log?.rounds.findLast(({ outcome }) => outcome !== "unfinished");
  const isWaiting = log?.waits.some(({ open, activity }) => open && activity !== "idle");
  const isBlocked = findings.some(({ id, severity }) => severity === "critical" || id === "thread-awaits-lock");
  return lastRound?.outcome === "committed" || isWaiting || isBlocked;
}

/** Of a container's stdout and stderr, the one that tells most. */
async function driverLogOf({ driverLogs }: Evidence, warnings: string[]): Promise<DriverLog | null> {
  const read: DriverLog[] = [];
  for (const follow of driverLogs) {
    try {
      const log = await follow();
      if (log && tellsOfTime(log)) read.push(log);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warnings.push(`The driver's steps were not read: ${error.message}`);
    }
  }
  return maxBy(read, ({ steps, waits }) => steps.length + waits.length) ?? null;
}
