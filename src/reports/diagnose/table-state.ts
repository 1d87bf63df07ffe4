// The table's state, from the table itself or from a report of Hudi's own checker.

import { numberOf } from "../../catalog/config.js";
import type { Finding, Pointer, RuleStatus } from "../../core/finding.js";
import { count, series, shellWord } from "../../core/format.js";
import type { Setting } from "../../core/setting.js";
import { deriveTableFacts } from "../../derive/table/facts.js";
import { readRounds } from "../../derive/table/rounds.js";
import type { Table } from "../../readers/hudi/table.js";
import type { HealthCheckerReport, ReportedCheck } from "../../readers/text/model.js";
import { judgeCheckpoints } from "../../rules/checkpoints.js";
import type { Facts, TableFault } from "../../rules/failures/facts.js";
import { judgeHealth, mostPressing } from "../../rules/health/causes.js";
import { CHECKS } from "../../rules/health/index.js";
import { type Overrides, withoutOverlap } from "../../rules/rule.js";

export type TableState = Pick<
  Facts,
  "tableFacts" | "faults" | "doubts" | "tableChecks" | "pending" | "rounds" | "checkpoints"
> & {
  warnings: string[];
};

export async function stateOfTable(
  table: Table,
  settings: Setting[],
  hudiVersion: string | null,
  overrides?: Overrides,
): Promise<TableState> {
  const facts = await deriveTableFacts(table, { settings, hudiVersion });
  const [judged, { rounds }] = await Promise.all([judgeHealth(facts, CHECKS, overrides), readRounds(table)]);
  const first = mostPressing(judged)[0]?.[0]?.check;
  const faults = judged
    .toSorted((a, b) => Number(b.check === first) - Number(a.check === first))
    .flatMap(({ check, fault, causes, log }): TableFault[] => {
      if (!fault || causes.length > 0) return [];
      const { pattern = null, title, action = null } = fault;
      const effects = judged.filter((other) => other.causes[0]?.check === check).map((other) => other.check.id);
      const summary =
        effects.length > 0
          ? `${title} It is also why ${count(effects.length, "more check fails", "more checks fail")}: ${series(effects)}.`
          : title;
      const evidence: Pointer[] = fault.instant ? fault.evidence : [{ kind: "file", path: table.location }];
      return [{ check: check.id, pattern, summary, detail: log.notes.join(" "), action, evidence }];
    });
  const doubts = judged.flatMap(({ check: { id }, verdict: { doubt, needs } }): Finding[] => {
    const action = `To settle it, add the writer's config, or run \`hudi-rca table health ${shellWord(table.location)} --apply-all-defaults\` if the writer does not set \`${needs}\`.`;
    const evidence: Pointer[] = [{ kind: "file", path: table.location }];
    return doubt ? [{ id, severity: "info", unconfirmed: true, title: doubt, evidence, action }] : [];
  });
  const sourceLimit = numberOf(settings, "hoodie.streamer.kafka.source.maxEvents");
  const { findings, checked } = await judgeCheckpoints({ rounds, sourceLimit, now: null }, overrides);
  const tableChecks = judged.map(
    ({ check: { id }, verdict: { status, why, needs } }): RuleStatus =>
      status === "found" || status === "clear" ? { id, status } : { id, status, why: needs ? `needs ${needs}` : why },
  );
  return {
    tableFacts: facts,
    faults,
    doubts,
    tableChecks: [...tableChecks, ...checked.filter(({ status }) => status === "rule-error")],
    pending: await facts.pending().catch(() => []),
    rounds,
    // It is not worth reporting here that no commit stores a checkpoint, since only some kinds of writer store one.
    checkpoints: rounds.some(({ checkpoint }) => checkpoint) ? findings.filter(({ current }) => current) : [],
    warnings: table.warnings,
  };
}

/** What the source checkpoints show in each further table that was given, as for a multi-table HoodieStreamer. */
export async function checkpointsOfOthers(tables: Table[], overrides?: Overrides): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const table of tables) {
    const { rounds } = await readRounds(table);
    if (!rounds.some(({ checkpoint }) => checkpoint)) continue;
    const judged = await judgeCheckpoints({ rounds, sourceLimit: null, now: null }, overrides);
    const name = table.properties.name ?? table.location;
    for (const finding of judged.findings.filter(({ current }) => current))
      findings.push({ ...finding, title: `In \`${name}\`: ${finding.title}` });
  }
  return findings;
}

function reportedStatus({ name: id, status, summary }: ReportedCheck): RuleStatus {
  if (status === "UNHEALTHY") return { id, status: "found" };
  return status === "HEALTHY" ? { id, status: "clear" } : { id, status: "not-applicable", why: summary };
}

const checkNamed = (name: string) => CHECKS.find(({ id }) => id === name);

export function stateOfReports(reports: HealthCheckerReport[]): TableState {
  const faults = reports.flatMap(({ checks, source, line }) => {
    const unhealthy = checks.filter(({ status }) => status === "UNHEALTHY").map((one) => ({ ...one, id: one.name }));
    return withoutOverlap({ findings: unhealthy, checked: checks.map(reportedStatus) }, CHECKS).findings.map(
      ({ name, summary, findings }): TableFault => ({
        check: name,
        pattern: checkNamed(name)?.pattern ?? null,
        summary,
        detail: findings.join(" "),
        action: null,
        evidence: [{ kind: "line", source, line }],
      }),
    );
  });
  const tableChecks = reports.flatMap(({ checks }) => checks.map(reportedStatus));
  return {
    tableFacts: null,
    faults: reports.length > 0 ? faults : null,
    tableChecks,
    doubts: [],
    pending: null,
    rounds: [],
    checkpoints: [],
    warnings: [],
  };
}
