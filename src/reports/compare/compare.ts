// Builds the report of `compare` from two analysed runs.

import { unique } from "../../core/collections.js";
import { SCHEMA_VERSION } from "../../core/report.js";
import type { Millis } from "../../core/units.js";
import { allWarnings, type RunAnalysis } from "../../derive/run/analysis.js";
import { byStart } from "../../derive/run/driver/overlay.js";
import { lengthOf, type PhasedStage } from "../../derive/run/model.js";
import { readsByTable } from "../../derive/scans/by-table.js";
import { gatherAdviceFacts } from "../../rules/advice/facts.js";
import type { RuleResults } from "../../rules/rule.js";
import { changedDefaults, changedEnvironment, changedSettings, changesActingOn } from "./changes.js";
import { addDifferences, both, compareGroup } from "./difference.js";
import { type Match, matchOperations } from "./matching.js";
import type { ComparedReads, ComparedRun, CompareReport, Pair } from "./report.js";

export type AdvisedRun = RunAnalysis & { advice: RuleResults };

/** Stages of one phase that are closer than this share of the run cannot be drawn apart. */
const SPAN_GAP = 1 / 2000;

export function compareReport({ before, after }: Pair<AdvisedRun>): CompareReport {
  const facts = both({ before, after }, ({ run, timeline }) => gatherAdviceFacts(run, timeline, []));
  const matches = matchOperations(facts);
  const defaults = changedDefaults(facts, matches);
  const groups = matches
    .map((match) => compareGroup(match, facts, changesActingOn(facts, match, defaults)))
    .sort((a, b) => Math.abs(b.difference.totalMs) - Math.abs(a.difference.totalMs));
  const runs = { before: comparedRun(before, matches, "before"), after: comparedRun(after, matches, "after") };
  const advised = ({ advice }: AdvisedRun): Set<string> => new Set(advice.findings.map(({ id }) => id));
  const [earlier, later] = [advised(before), advised(after)];
  return {
    schemaVersion: SCHEMA_VERSION,
    kind: "compare",
    ...runs,
    difference: addDifferences(groups),
    groups,
    reads: comparedReads(before, after),
    environment: changedEnvironment(facts),
    settings: changedSettings(facts, matches),
    defaults,
    findings: after.advice.findings.filter(({ id }) => !earlier.has(id)),
    resolved: [...earlier].filter((id) => !later.has(id)),
    checked: after.advice.checked,
    warnings: [
      ...runWarnings(before, runs.before),
      ...runWarnings(after, runs.after),
      ...mismatchWarnings(runs, matches),
    ],
  };
}

function comparedReads(before: RunAnalysis, after: RunAnalysis): ComparedReads[] {
  const [earlier, later] = [readsByTable(before.scans), readsByTable(after.scans)];
  return unique([...later, ...earlier].map(({ table }) => table)).map((table) => ({
    table,
    before: earlier.find((reads) => reads.table === table) ?? null,
    after: later.find((reads) => reads.table === table) ?? null,
  }));
}

function comparedRun({ run, timeline }: RunAnalysis, matches: Match[], side: keyof Pair<unknown>): ComparedRun {
  const other = side === "before" ? "after" : "before";
  const operations = matches.flatMap((match) =>
    match[side].operations.map(({ id, table, type, lane, start, end }, at) => ({
      id,
      table,
      type,
      lane,
      start,
      end,
      match: match[other].operations[at]?.id ?? null,
    })),
  );
  const gap = lengthOf(timeline) * SPAN_GAP;
  const spans = matches.flatMap(({ [side]: work, outside }) =>
    outside
      ? phaseSpans(work.stages, null, gap)
      : work.operations.flatMap(({ id, stages }) => phaseSpans(stages, id, gap)),
  );
  return {
    source: run.log.location,
    name: run.application.name,
    finished: run.application.end !== null,
    failed: timeline.operations.some(({ status }) => status === "failed") || run.stages.at(-1)?.status === "failed",
    start: timeline.start,
    end: timeline.end,
    operations: operations.sort((a, b) => a.id - b.id),
    spans: spans.sort(byStart),
  };
}

function phaseSpans(stages: readonly PhasedStage[], operation: number | null, gap: Millis): ComparedRun["spans"] {
  const spans: ComparedRun["spans"] = [];
  for (const { start, end, call } of stages.toSorted(byStart)) {
    const last = spans.at(-1);
    if (last?.phase === call.phase && start - last.end <= gap) last.end = Math.max(last.end, end);
    else spans.push({ start, end, phase: call.phase, operation });
  }
  return spans;
}

function runWarnings(analysis: RunAnalysis, { source, failed, finished }: ComparedRun): string[] {
  const partial = failed ? "failed" : finished ? null : "has not ended";
  return [
    ...allWarnings(analysis),
    ...(partial ? [`${source}: this run ${partial}, so its time may be that of part of the work`] : []),
  ];
}

function mismatchWarnings({ before, after }: Pair<ComparedRun>, matches: Match[]): string[] {
  const matched = matches.some((match) => match.before.operations.length > 0 && match.after.operations.length > 0);
  const unrelated = !matched && before.operations.length + after.operations.length > 0;
  return unrelated ? ["the runs have no operation in common; they may be of different jobs"] : [];
}
