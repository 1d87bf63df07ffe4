// The line that a sweep prints for one input. It summarises the input's diagnosis or health report, and is small enough
// to store millions of them.

import type { Category, Confidence } from "../../catalog/patterns.js";
import { present, unique } from "../../core/collections.js";
import type { Severity } from "../../core/finding.js";
import { truncate } from "../../core/format.js";
import type { Phase } from "../../core/phase.js";
import { type Report, SCHEMA_VERSION } from "../../core/report.js";
import { maskText } from "../../core/secrets.js";
import type { EpochMs, Millis } from "../../core/units.js";
import type { TableReads } from "../../derive/scans/model.js";
import { ruleErrors } from "../../rules/rule.js";
import type { LazyDiagnosisReport } from "../diagnose/report.js";
import type { HealthReport, HealthStatus } from "../table/health/report.js";
import type { UpgradeFinding, UpgradeReport } from "../upgrade/report.js";
import { type SweptWaste, sweptWaste } from "./waste.js";

export type SweepLine = RunLine | TableLine | ErrorLine;

/** One event log. */
export interface RunLine extends Report<"sweep-run"> {
  source: string;
  applicationId: string | null;
  applicationName: string | null;
  sparkVersion: string | null;
  hudiVersion: string | null;
  start: EpochMs | null;
  end: EpochMs | null;
  /** The names of the tables that it wrote. */
  tables: string[];
  /** What its queries read of each table, the most time first. */
  reads: Pick<TableReads, "table" | "scans" | "planMs" | "readMs" | "read" | "keptRows">[];
  outcome: LazyDiagnosisReport["outcome"];
  failure: SweptFailure | null;
  /** Wall time. `driver`: no stage was running. `waiting`: a stage had no executor. */
  timeMs: Partial<Record<Phase | "driver" | "waiting", Millis>>;
  /** The first finding of each rule, in the order in which `diagnose` lists them. */
  findings: RunFinding[];
  /** The rules that themselves failed. */
  errors: string[];
}

export interface SweptFailure {
  /** `null` when no pattern is established. */
  id: string | null;
  title: string | null;
  category: Category | "unclassified";
  confidence: Confidence | null;
  phase: Phase | null;
  class: string | null;
  message: string | null;
}

export interface RunFinding {
  id: string;
  severity: Severity;
  title: string;
  gainMs: Millis | null;
}

/** One table. */
export interface TableLine extends Report<"sweep-table"> {
  source: string;
  table: string | null;
  /** `HEALTHY` only when every check that applies has passed. `SKIPPED` when none found a fault and some could not tell. */
  status: HealthStatus;
  /** The one thing to mend first. */
  blocker: { check: string; summary: string; pattern: string | null } | null;
  unhealthy: string[];
  /** The checks that lacked a setting or an input, and so say nothing. */
  unsettled: string[];
  /** `null` when the table has no data files to measure, and absent from the lines of earlier releases. */
  waste?: SweptWaste | null;
  /** The checks that themselves failed. */
  errors: string[];
  /** Only with `--upgrade-to`. */
  upgrade?: SweptUpgrade;
}

/** The summary of an `upgrade` report that was made without the writer's settings. */
export interface SweptUpgrade extends Pick<UpgradeReport, "release" | "tableVersion"> {
  /** Worst first. */
  findings: Pick<UpgradeFinding, "id" | "effect" | "severity" | "title">[];
}

/** An input that gave no report. */
export interface ErrorLine extends Report<"sweep-error"> {
  source: string;
  /** `tool` when hudi-rca itself failed, or its worker died. */
  fault: "input" | "tool";
  message: string;
}

const LONGEST_TEXT = 400;
const MOST_ITEMS = 10;

/** Masks secrets before it shortens the text, because half of a secret may no longer look like one. */
const brief = (text: string): string => truncate(maskText(text), LONGEST_TEXT);
const few = (texts: string[]): string[] => texts.slice(0, MOST_ITEMS).map(brief);

export function runLine(source: string, report: LazyDiagnosisReport): RunLine {
  const { phases, outcome, findings } = report;
  const writes = phases?.operations.filter(({ kind, parent }) => kind === "write" && parent === null) ?? [];
  const firsts = unique(findings.map(({ id }) => id)).flatMap((id) => findings.find((one) => one.id === id) ?? []);
  return {
    schemaVersion: SCHEMA_VERSION,
    kind: "sweep-run",
    source,
    applicationId: phases?.application.id ?? null,
    applicationName: phases?.application.name ? brief(phases.application.name) : null,
    sparkVersion: phases?.sparkVersion?.value ?? null,
    hudiVersion: report.hudiVersion?.value ?? null,
    start: phases?.start ?? null,
    end: phases?.end ?? null,
    tables: few(unique(writes.map(({ table }) => table).filter(present))),
    reads: (phases?.reads ?? [])
      .slice(0, MOST_ITEMS)
      .map(({ table, scans, planMs, readMs, read, keptRows }) => ({ table, scans, planMs, readMs, read, keptRows })),
    outcome,
    failure: outcome === "failed" || report.attribution.id !== null ? failureIn(report) : null,
    timeMs: timeIn(report),
    findings: firsts.map(({ id, severity, title, gainMs }) => ({
      id,
      severity,
      title: brief(title),
      gainMs: gainMs === undefined ? null : Math.round(gainMs),
    })),
    errors: few(ruleErrors(report.checked)),
    warnings: few(report.warnings),
  };
}

function failureIn({ attribution, phase, underlyingCause, ...report }: LazyDiagnosisReport): SweptFailure {
  const { id, title, category, confidence } = attribution;
  const cause = underlyingCause ?? report.cause;
  const message = cause && brief(cause.message);
  return { id, title, category, confidence: confidence?.family ?? null, phase, class: cause?.class ?? null, message };
}

function timeIn({ phases }: LazyDiagnosisReport): RunLine["timeMs"] {
  if (!phases) return {};
  const { time } = phases;
  const parts: [string, Millis][] = [
    ...time.phases.map(({ phase, wallMs }): [string, Millis] => [phase, wallMs]),
    ["driver", time.driverMs],
    ["waiting", time.waitingMs],
  ];
  return Object.fromEntries(parts.map(([part, ms]) => [part, Math.round(ms)]).filter(([, ms]) => ms));
}

export function tableLine(source: string, report: HealthReport, upgrade?: UpgradeReport): TableLine {
  const { checks, blocker, overallStatus, errors } = report;
  const unsettled = checks.filter(({ needs }) => needs !== null).map(({ name }) => name);
  const isPartlyChecked = overallStatus === "HEALTHY" && unsettled.length + errors.length > 0;
  return {
    schemaVersion: SCHEMA_VERSION,
    kind: "sweep-table",
    source,
    table: report.tableName,
    status: isPartlyChecked ? "SKIPPED" : overallStatus,
    blocker: blocker && { check: blocker.check, summary: brief(blocker.summary), pattern: blocker.pattern },
    unhealthy: checks.filter(({ status }) => status === "UNHEALTHY").map(({ name }) => name),
    unsettled,
    waste: report.waste && sweptWaste(report.waste, brief),
    errors: few([...errors, ...ruleErrors(upgrade?.checked ?? [])]),
    ...(upgrade && { upgrade: headOfUpgrade(upgrade) }),
    warnings: few(report.warnings),
  };
}

function headOfUpgrade({ release, tableVersion, findings }: UpgradeReport): SweptUpgrade {
  const heads = findings.map(({ id, effect, severity, title }) => ({ id, effect, severity, title: brief(title) }));
  return { release, tableVersion, findings: heads };
}

export function errorLine(source: string, fault: ErrorLine["fault"], message: string): ErrorLine {
  return { schemaVersion: SCHEMA_VERSION, kind: "sweep-error", source, fault, message: brief(message), warnings: [] };
}
