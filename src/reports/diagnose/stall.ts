// What a job that did not fail is doing, or waiting for.

import { maxBy } from "../../core/collections.js";
import type { Finding } from "../../core/finding.js";
import type { DriverLog } from "../../readers/text/driver/model.js";
import { chooseDriverLog } from "../../readers/text/driver/read.js";
import { tableThatFailed } from "../../readers/text/trace/weigh.js";
import type { Facts } from "../../rules/failures/facts.js";
import { PATTERN_CODE } from "../../rules/failures/refine.js";
import { type Overrides, type RuleResults, runApplicableRules } from "../../rules/rule.js";
import type { StuckFacts } from "../../rules/stuck/facts.js";
import { MULTI_TABLE_RULES, STUCK_RULES } from "../../rules/stuck/index.js";
import { streamerIdle } from "../../rules/stuck/rounds.js";
import { tableFailedInMultiTable } from "../../rules/stuck/streamer.js";

export interface Stall extends RuleResults {
  lead: Finding | null;
  /** The ids of patterns that it contradicts. */
  ruledOut: string[];
  warnings: string[];
}

export async function diagnoseStall(facts: Facts, overrides?: Overrides): Promise<Stall> {
  const { evidence, failure, run, settings } = facts;
  // The analysis of a run has already read the driver log. Without a run, it matters only if the job went on.
  const wentOn = !failure || tableThatFailed(failure.trace) !== null;
  const { driverLog, warnings } = run
    ? { ...run, warnings: [] }
    : await chooseDriverLog(wentOn ? evidence.driverLogs : []);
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
    lead: failure
      ? (results.findings.find(({ id }) => id === tableFailedInMultiTable.id) ?? null)
      : chooseLead(results),
    ruledOut: isHeldUp(results, driverLog) ? PATTERN_CODE.flatMap(({ unlessHeldUp = [] }) => unlessHeldUp) : [],
    warnings,
  };
}

/**
 * Picks the finding that leads the report. The rules are listed with those closest to a root cause first, so the first
 * finding usually leads. If that one is about lost time, the largest loss leads.
 */
function chooseLead({ findings }: RuleResults): Finding | null {
  const first = findings.find(({ severity }) => severity !== "info");
  // With nothing wrong, it is still an answer that the job had nothing to do.
  if (!first) return findings.find(({ id }) => id === streamerIdle.id) ?? null;
  return (first.gainMs === undefined ? first : maxBy(findings, ({ gainMs }) => gainMs ?? 0)) ?? null;
}

/**
 * Whether something other than the source explains the job's state. If so, an empty round or a checkpoint that does not
 * move says nothing about the source.
 */
function isHeldUp({ findings }: RuleResults, log: DriverLog | null): boolean {
  const lastRound = log?.rounds.findLast(({ outcome }) => outcome !== "unfinished");
  const isWaiting = log?.waits.some(({ open, activity }) => open && activity !== "idle");
  const isBlocked = findings.some(({ id, severity }) => severity === "critical" || id === "thread-awaits-lock");
  return lastRound?.outcome === "committed" || isWaiting || isBlocked;
}
