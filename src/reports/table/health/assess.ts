// Runs the health checks, and maps their outcomes to the report of Hudi's own checker.

import { unique } from "../../../core/collections.js";
import { InputError } from "../../../core/errors.js";
import { SCHEMA_VERSION } from "../../../core/report.js";
import { deriveTableFacts, type TableFactOptions, type TableFacts } from "../../../derive/table/facts.js";
import type { PendingInstant } from "../../../derive/table/model.js";
import type { Table } from "../../../readers/hudi/table.js";
import { type Explained, judgeHealth, mostPressing } from "../../../rules/health/causes.js";
import { type Check, jobWriting } from "../../../rules/health/check.js";
import { CHECKS } from "../../../rules/health/index.js";
import type { Remedy } from "../../../rules/remedies/review.js";
import type { Overrides } from "../../../rules/rule.js";
import { ruleErrors } from "../../../rules/rule.js";
import { refuseUnknownThresholds } from "../../../rules/thresholds.js";
import { judgeWaste, WASTE_RULES } from "../../../rules/waste/index.js";
import type { Blocker, CheckResult, HealthReport, HealthStatus, TableWaste, WayOut } from "./report.js";

export interface HealthOptions extends TableFactOptions {
  /** The names of the checks to run, in order; `all` by default. */
  checks?: readonly string[] | undefined;
  /** By `<check name>.<name>`. */
  thresholds?: Overrides | undefined;
}

/** A check that throws is listed in `errors`, and the others still report. */
export async function assessHealth(table: Table, options: HealthOptions = {}): Promise<HealthReport> {
  refuseUnknownThresholds(options.thresholds, [...CHECKS, ...WASTE_RULES]);
  const chosen = checksNamed(options.checks ?? ["all"]);
  const facts = await deriveTableFacts(table, options);
  const [judged, waste] = await Promise.all([
    judgeHealth(facts, chosen, options.thresholds),
    chosen.length === CHECKS.length ? assessWaste(facts, options.thresholds) : null,
  ]);
  const broken = judged.filter(({ verdict }) => verdict.status === "rule-error");
  const checks = judged.filter((one) => !broken.includes(one)).map(checkResult);
  const pending = await facts.pending().catch(() => []);
  return {
    schemaVersion: SCHEMA_VERSION,
    kind: "table-health",
    basePath: table.location,
    tableType: table.properties.type,
    overallStatus: overallStatus(judged),
    checks,
    errors: [...broken.map(({ check, verdict }) => `${check.id}: ${verdict.why}`), ...ruleErrors(waste?.checked ?? [])],
    tableName: table.properties.name,
    tableVersion: table.properties.version,
    engine: facts.writer.flink ? "flink" : null,
    asOf: facts.asOf,
    blocker: blockerAmong(judged, pending),
    waste,
    pending,
    coverage: await facts.coverage(),
    warnings: [...table.warnings],
  };
}

/** As in Hudi's checker, a check that lacks a setting or an input does not stand in the way. One that failed does. */
function overallStatus(judged: Explained[]): HealthStatus {
  if (judged.some(({ fault }) => fault)) return "UNHEALTHY";
  const hasFailed = judged.some(({ verdict }) => verdict.status === "rule-error" || verdict.isUnread);
  return !hasFailed && judged.some(({ verdict }) => verdict.status === "clear") ? "HEALTHY" : "SKIPPED";
}

async function assessWaste(facts: TableFacts, overrides?: Overrides): Promise<TableWaste> {
  const results = await judgeWaste(facts, { job: jobWriting(facts), symptom: null }, overrides);
  const use = await facts.use();
  if (!use) return { storage: null, ...results };
  const { retention: _, ...storage } = use;
  return { storage, ...results };
}

function checksNamed(names: readonly string[]): Check[] {
  const wanted = names.map((name) => name.trim().toLowerCase()).filter((name) => name !== "");
  const checks = (wanted.length > 0 ? wanted : [""]).flatMap((name) => {
    const found = name === "all" ? CHECKS : CHECKS.find(({ id }) => id === name);
    if (found) return found;
    throw new InputError(`there is no check '${name}'; choose from ${CHECKS.map(({ id }) => id).join(", ")}`);
  });
  return unique(checks);
}

function checkResult({ check, verdict, fault, log, causes }: Explained): CheckResult {
  return {
    name: check.id,
    status: fault ? "UNHEALTHY" : verdict.status === "clear" ? "HEALTHY" : "SKIPPED",
    summary: verdict.why,
    findings: log.notes,
    effectiveConfigs: log.configs,
    facts: log.facts,
    pattern: verdict.pattern ?? null,
    instant: verdict.instant ?? null,
    causedBy: causes.at(-1)?.check.id ?? null,
    ...wayOut(verdict),
    needs: verdict.needs ?? null,
    doubt: verdict.doubt ?? null,
  };
}

function wayOut({ action, changes, loss, precondition }: Remedy): WayOut {
  return { action: action ?? null, changes: changes ?? [], ...(loss && { loss, precondition }) };
}

function blockerAmong(judged: Explained[], pending: PendingInstant[]): Blocker | null {
  const paths = mostPressing(judged).sort((a, b) => b.length - a.length);
  const root = paths[0]?.[0];
  if (!root) return null;
  const chain = new Map<Check, Blocker["chain"][number]>();
  for (const path of paths) {
    for (const [index, { check, verdict }] of path.entries()) {
      const cause = path[index - 1];
      if (cause) chain.set(check, { check: check.id, causedBy: cause.check.id, summary: verdict.why });
    }
  }
  const { why: summary, pattern = null, instant = null } = root.verdict;
  const waiting = pending.find(({ time }) => time === instant) ?? null;
  return {
    check: root.check.id,
    summary,
    pattern,
    instant,
    pending: waiting,
    chain: [...chain.values()],
    ...wayOut(root.verdict),
  };
}
