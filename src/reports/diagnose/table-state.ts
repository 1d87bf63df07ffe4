// The table's state, from the table itself or from a report of Hudi's own checker.

import type { Finding, Pointer, RuleStatus } from "../../core/finding.js";
import { count, series, shellWord } from "../../core/format.js";
import { deriveTableFacts, type TableFacts } from "../../derive/table/facts.js";
import { readRounds } from "../../derive/table/rounds.js";
import type { Table } from "../../readers/hudi/table.js";
import type { HealthCheckerReport, ReportedCheck } from "../../readers/text/model.js";
import { judgeCheckpoints } from "../../rules/checkpoints.js";
import type { Facts, TableFault } from "../../rules/failures/facts.js";
import { judgeHealth, mostPressing } from "../../rules/health/causes.js";
import { jobWriting } from "../../rules/health/check.js";
import { CHECKS } from "../../rules/health/index.js";
import type { TargetJob } from "../../rules/remedies/job.js";
import { otherJob } from "../../rules/remedies/sentences.js";
import { type Overrides, type RuleResults, withoutOverlap } from "../../rules/rule.js";

export type TableState = Pick<
  Facts,
  "tableFacts" | "faults" | "doubts" | "tableChecks" | "pending" | "rounds" | "checkpoints"
> & {
  warnings: string[];
};

export async function stateOfTable(table: Table, job: TargetJob, overrides?: Overrides): Promise<TableState> {
  const facts = await deriveTableFacts(table, { settings: job.settings, hudiVersion: job.version });
  const [health, { rounds }] = await Promise.all([checkHealth(facts, job, overrides), readRounds(table)]);
  // A job that is no HoodieStreamer, such as a query, did not write these checkpoints.
  const streamer = job.streamerFlags === false ? otherJob() : job;
  const { findings, checked } = await judgeCheckpoints({ rounds, job: streamer, now: null }, overrides);
  return {
    ...health,
    tableFacts: facts,
    tableChecks: [...health.tableChecks, ...checked.filter(({ status }) => status === "rule-error")],
    pending: await facts.pending().catch(() => []),
    rounds,
    // It is not worth reporting here that no commit stores a checkpoint, since only some kinds of writer store one.
    checkpoints: rounds.some(({ checkpoint }) => checkpoint) ? findings.filter(({ current }) => current) : [],
    warnings: table.warnings,
  };
}

async function checkHealth(facts: TableFacts, job: TargetJob, overrides?: Overrides) {
  const { location, properties } = facts.table;
  const writer = {
    ...jobWriting(facts),
    streamerFlags: job.streamerFlags,
    hasWholeConfig: job.hasWholeConfig ?? false,
  };
  const judged = await judgeHealth(facts, CHECKS, overrides, writer);
  const first = mostPressing(judged)[0]?.[0]?.check;
  const onTable = {
    table: properties.name ?? location,
    evidence: [{ kind: "file", path: location }] satisfies Pointer[],
  };
  const faults = judged
    .toSorted((a, b) => Number(b.check === first) - Number(a.check === first))
    .flatMap(({ check, fault, causes, log }): TableFault[] => {
      if (!fault || causes.length > 0) return [];
      const { pattern = null, instant, cause: _, evidence, title, ...remedy } = fault;
      const effects = judged.filter((other) => other.causes[0]?.check === check).map((other) => other.check.id);
      const alsoWhy = ` It is also why ${count(effects.length, "more check fails", "more checks fail")}: ${series(effects)}.`;
      const finding: Finding = {
        id: pattern ?? check.id,
        title: effects.length > 0 ? title + alsoWhy : title,
        ...(log.notes.length > 0 && { detail: log.notes.join(" ") }),
        ...remedy,
        ...onTable,
        ...(instant && { evidence }),
      };
      return [{ check: check.id, pattern, finding }];
    });
  const doubts = judged.flatMap(({ check: { id }, verdict: { doubt, needs } }): Finding[] => {
    const action = `To settle it, add the writer's config, or run \`hudi-rca table health ${shellWord(location)} --apply-all-defaults\` if the writer does not set \`${needs}\`.`;
    return doubt ? [{ id, severity: "info", unconfirmed: true, title: doubt, action, ...onTable }] : [];
  });
  const tableChecks = judged.map(
    ({ check: { id }, verdict: { status, why, needs } }): RuleStatus =>
      status === "found" || status === "clear" ? { id, status } : { id, status, why: needs ? `needs ${needs}` : why },
  );
  return { faults, doubts, tableChecks };
}

/** The health of a further table that was given. Its findings say which table they are about. */
export async function healthOfOther(table: Table, job: TargetJob, overrides?: Overrides): Promise<RuleResults> {
  const facts = await deriveTableFacts(table, { settings: job.settings, hudiVersion: job.version });
  const { faults, doubts, tableChecks } = await checkHealth(facts, job, overrides);
  const findings = [...faults.map(({ finding }) => finding), ...doubts];
  return { findings: findings.map((finding) => inTable(table, finding)), checked: tableChecks };
}

function inTable({ properties, location }: Table, finding: Finding): Finding {
  const table = properties.name ?? location;
  return { ...finding, table, title: `In \`${table}\`: ${finding.title}` };
}

/** What the source checkpoints show in each further table that was given, as for a multi-table HoodieStreamer. */
export async function checkpointsOfOthers(tables: Table[], overrides?: Overrides): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const table of tables) {
    const { rounds } = await readRounds(table);
    if (!rounds.some(({ checkpoint }) => checkpoint)) continue;
    const judged = await judgeCheckpoints({ rounds, job: otherJob(), now: null }, overrides);
    findings.push(...judged.findings.filter(({ current }) => current).map((finding) => inTable(table, finding)));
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
      ({ name, summary: title, findings }): TableFault => {
        const pattern = checkNamed(name)?.pattern ?? null;
        const evidence: Pointer[] = [{ kind: "line", source, line }];
        const detail = findings.length > 0 && { detail: findings.join(" ") };
        return {
          check: name,
          pattern,
          finding: { id: pattern ?? name, severity: "critical", title, evidence, ...detail },
        };
      },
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
