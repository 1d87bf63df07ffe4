// The table's state, from the table itself or from a report of Hudi's own checker.
import type { Pointer, RuleStatus } from "../../core/finding.js";
import type { Setting } from "../../core/setting.js";
import type { Table } from "../../readers/hudi/table.js";
import type { HealthCheckerReport, ReportedCheck } from "../../readers/text/model.js";
import type { Facts, TableFault } from "../../rules/failures/facts.js";

export type TableState = Pick<Facts, "faults" | "tableChecks" | "pending" | "blindInserts" | "checkpoints"> & {
  warnings: string[];
};

const PATTERNS_BY_CHECK: Record<string, string> = {
  compaction: "HUDI-RCA-018",
  cleaner: "HUDI-RCA-018",
  archival: "HUDI-RCA-018",
  "mdt-compaction": "HUDI-RCA-018",
  savepoint: "HUDI-RCA-020",
  "mdt-sync": "HUDI-RCA-026",
};

export async function stateOfTable(table: Table, settings: Setting[], hudiVersion: string | null): Promise<TableState> {
  const [{ assessHealth }, { traceCheckpoints }] = await Promise.all([
    import("../table/health/assess.js"),
    import("../table/checkpoints/trace.js"),
  ]);
  const health = await assessHealth(table, {
    settings: settings.length > 0 ? settings : undefined,
    hudiVersion: hudiVersion ?? undefined,
  });
  const roots = health.checks.filter(({ status, causedBy }) => status === "UNHEALTHY" && causedBy === null);
  const faults = roots
    .toSorted((a, b) => Number(b.name === health.blocker?.check) - Number(a.name === health.blocker?.check))
    .map(({ name, pattern, summary, findings, action, instant }): TableFault => {
      const at: Pointer = instant ? { kind: "instant", time: instant } : { kind: "file", path: table.location };
      return { check: name, pattern, summary, detail: findings.join(" "), action, evidence: [at] };
    });
  const { rounds, findings } = await traceCheckpoints(table, { settings });
  // Commits that write records under one checkpoint are no sign of a quiet source.
  const writesRecords = (rounds.at(-1)?.records ?? 0) > 0;
  const checkpoints = findings
    .filter(({ current }) => current)
    .map((finding) => (finding.id === "frozen" && writesRecords ? { ...finding, id: "frozen-with-records" } : finding));
  const blindInserts = rounds
    .filter(({ operation }) => /^(?:bulk_)?insert$/.test(operation ?? ""))
    .map(({ instant }) => instant);
  const broken = health.errors.map((why): RuleStatus => ({ id: "table-health", status: "rule-error", why }));
  const tableChecks = [...health.checks.map((check) => statusOf(check, check.needs)), ...broken];
  return { faults, tableChecks, pending: health.pending, blindInserts, checkpoints, warnings: health.warnings };
}

function statusOf(
  { name: id, status, summary }: Pick<ReportedCheck, "name" | "status" | "summary">,
  needs: string | null,
): RuleStatus {
  if (status === "UNHEALTHY") return { id, status: "found" };
  if (needs) return { id, status: "missing-evidence", why: `needs ${needs}` };
  return status === "HEALTHY" ? { id, status: "clear" } : { id, status: "not-applicable", why: summary };
}

export function stateOfReports(reports: HealthCheckerReport[]): TableState {
  const faults = reports.flatMap(({ checks, source, line }) => {
    const unhealthy = checks.filter(({ status }) => status === "UNHEALTHY");
    // Behind a savepoint, archival lags through no fault of its own.
    const pinned = unhealthy.some(({ name }) => name === "savepoint");
    return unhealthy
      .filter(({ name }) => !(pinned && name === "archival"))
      .map(
        ({ name, summary, findings }): TableFault => ({
          check: name,
          pattern: Object.hasOwn(PATTERNS_BY_CHECK, name) ? (PATTERNS_BY_CHECK[name] ?? null) : null,
          summary,
          detail: findings.join(" "),
          action: null,
          evidence: [{ kind: "line", source, line }],
        }),
      );
  });
  const tableChecks = reports.flatMap(({ checks }) => checks.map((check) => statusOf(check, null)));
  return {
    faults: reports.length > 0 ? faults : null,
    tableChecks,
    pending: null,
    blindInserts: [],
    checkpoints: [],
    warnings: [],
  };
}
