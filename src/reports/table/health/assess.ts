import { unique } from "../../../core/collections.js";
import { InputError, messageOf } from "../../../core/errors.js";
import { SCHEMA_VERSION } from "../../../core/report.js";
import type { Table } from "../../../readers/hudi/table.js";
import type { Check } from "../../../rules/health/check.js";
import { Examination, type ExaminationOptions } from "../../../rules/health/examination.js";
import { CHECKS } from "../../../rules/health/index.js";
import { blockerOf } from "./blocker.js";
import type { CheckResult, HealthReport, HealthStatus } from "./report.js";

export interface HealthOptions extends ExaminationOptions {
  /** The names of the checks to run, in order; `all` by default. */
  checks?: readonly string[] | undefined;
}

const BY_RANK: HealthStatus[] = ["UNHEALTHY", "HEALTHY", "SKIPPED"];

/** Runs the checks. One that throws is listed in `errors`, and the others still report. */
export async function assessHealth(table: Table, options: HealthOptions = {}): Promise<HealthReport> {
  const chosen = checksNamed(options.checks ?? ["all"]);
  const exam = await Examination.of(table, options);
  const outcomes = await Promise.all(
    chosen.map((check) => resultOf(exam, check).catch((error) => `${check.name}: ${messageOf(error)}`)),
  );
  const checks = outcomes.filter((outcome) => typeof outcome !== "string");
  const faulty = chosen.filter(({ name }) =>
    checks.some((check) => check.name === name && check.status === "UNHEALTHY"),
  );
  const pending = await exam.pending().catch(() => []);
  return {
    schemaVersion: SCHEMA_VERSION,
    kind: "table-health",
    basePath: table.location,
    tableType: table.properties.type,
    overallStatus: BY_RANK.find((status) => checks.some((check) => check.status === status)) ?? "SKIPPED",
    checks,
    errors: outcomes.filter((outcome) => typeof outcome === "string"),
    tableName: table.properties.name,
    tableVersion: table.properties.version,
    engine: exam.writer.flink ? "flink" : null,
    asOf: exam.asOf,
    blocker: await blockerOf(exam, faulty, pending),
    pending,
    coverage: await exam.coverage(),
    warnings: [...table.warnings],
  };
}

function checksNamed(names: readonly string[]): Check[] {
  const wanted = names.map((name) => name.trim().toLowerCase()).filter((name) => name !== "");
  const checks = (wanted.length > 0 ? wanted : [""]).flatMap((name) => {
    const found = name === "all" ? CHECKS : CHECKS.find((check) => check.name === name);
    if (!found)
      throw new InputError(`there is no check '${name}'; choose from ${CHECKS.map((check) => check.name).join(", ")}`);
    return found;
  });
  return unique(checks);
}

async function resultOf(exam: Examination, check: Check): Promise<CheckResult> {
  const { verdict, sheet } = await exam.judge(check);
  const { status, summary, pattern = null, instant = null, cause, action = null, needs = null } = verdict;
  const causedBy = cause && (await exam.fault(cause)) ? cause.name : null;
  const { findings, configs: effectiveConfigs, facts } = sheet;
  return {
    name: check.name,
    status,
    summary,
    findings,
    effectiveConfigs,
    facts,
    pattern,
    instant,
    causedBy,
    action,
    needs,
  };
}
