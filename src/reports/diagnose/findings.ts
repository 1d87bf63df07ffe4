// Everything worth knowing beside the attribution.
import { pattern } from "../../catalog/patterns.js";
import type { Finding, Severity } from "../../core/finding.js";
import { count, truncate } from "../../core/format.js";
import type { LogEvent } from "../../readers/text/model.js";
import { isError } from "../../readers/text/trace/weigh.js";
import type { Facts, PatternMatch } from "../../rules/failures/facts.js";
import { matchTrace } from "../../rules/failures/match.js";
import { silentSuspects } from "../../rules/failures/silent.js";
import { type Overrides, type RuleResults, runRules } from "../../rules/rule.js";
import { sightingIn } from "./failure.js";
import { loggedSuspects } from "./messages.js";

/** Each loads its rules only when it has the evidence for them. */
type Family = (facts: Facts, overrides: Overrides) => RuleResults | Promise<RuleResults>;

/** Spark tries a task four times, so a fault that lasts shows at least this often. */
const RECURRING = 4;
const LONGEST_LINE = 300;

const found = (findings: Finding[]): RuleResults => ({ findings, checked: [] });

function findingOf({ id, reasons }: PatternMatch, severity: Severity): Finding {
  const entry = pattern(id);
  return {
    id,
    severity,
    title: reasons.map(({ text }) => text).join(" ") || `${entry?.title}.`,
    detail: entry?.mechanism,
    evidence: reasons.flatMap(({ evidence }) => evidence),
    action: `Read \`hudi-rca explain ${id}\`.`,
  };
}

const tableState: Family = ({ faults, checkpoints, tableChecks }) => {
  const unhealthy = (faults ?? []).map(
    ({ pattern, check, summary, detail, action, evidence }): Finding => ({
      id: pattern ?? check,
      severity: "critical",
      title: summary,
      evidence,
      ...(detail && { detail }),
      ...(action && { action }),
    }),
  );
  return {
    findings: [...unhealthy, ...checkpoints.filter(({ severity }) => severity !== "info")],
    checked: tableChecks,
  };
};

const silentPatterns: Family = (facts) =>
  found([
    ...silentSuspects(facts)
      .filter(({ confidence }) => confidence === "high")
      .map((suspect) => findingOf(suspect, suspect.id === "HUDI-RCA-008" ? "critical" : "warning")),
    ...facts.evidence.logs.flatMap(loggedSuspects).map((suspect) => findingOf(suspect, "info")),
  ]);

/** Known faults that were logged, and did not end the job. */
const survivedFaults: Family = ({ evidence, failure }) => {
  const findings = new Map<string, Finding>();
  for (const log of evidence.logs) {
    for (const trace of log.traces.filter(({ cause }) => cause.class !== failure?.trace.cause.class)) {
      const { at } = sightingIn(log, trace);
      const [suspect] = matchTrace({ trace, at, around: "" }, { phase: null, inHudi: false }).best;
      const entry = suspect && pattern(suspect.id);
      // A dying job or executor sets off stray errors, and the attribution already has the one that counts.
      if (!entry || (entry.generic && failure?.behind) || (trace.count < RECURRING && (failure || !isError(trace))))
        continue;
      const title = `Logged ${count(trace.count, "time")}: ${entry.title}.`;
      findings.set(entry.id, { id: entry.id, severity: "info", title, evidence: [at] });
    }
  }
  return found([...findings.values()]);
};

/** With no failure, what the logs still show of trouble. */
const looseEnds: Family = ({ failure, evidence }) => {
  if (failure) return found([]);
  const lastOf = (id: string, lead: string, events: LogEvent[]): Finding[] =>
    events.slice(-1).map(({ text, source, line }) => ({
      id,
      severity: "warning",
      title: `${lead}: ${truncate(text, LONGEST_LINE)}`,
      evidence: [{ kind: "line", source, line }],
    }));
  return found([
    ...lastOf(
      "process-lost",
      "A process ended badly",
      evidence.logs.flatMap(({ exits }) => exits),
    ),
    ...lastOf(
      "error-logged",
      "The last error logged",
      evidence.logs.flatMap(({ errors }) => errors),
    ),
  ]);
};

const writerConfig: Family = async ({ evidence, writers, tableProperties, hudiVersion }, overrides) => {
  const settings = writers.at(-1);
  if (!settings) return found([]);
  const unresolved = evidence.configs.find((config) => config.settings === settings)?.unresolved;
  const { configRules } = await import("../../rules/config/index.js");
  // Drift is reported as HUDI-RCA-008.
  const rules = configRules.filter(({ id }) => id !== "table-drift");
  const { findings, checked } = await runRules(
    rules,
    { settings, unresolved, tableProperties, version: hudiVersion?.value ?? null },
    overrides,
  );
  return { findings: findings.filter(({ severity }) => severity !== "info"), checked };
};

/** With a failure, the columns at fault are in the attribution. */
const schemaChanges: Family = async ({ failure, tableColumns, incomingColumns, settings, hudiVersion }, overrides) => {
  if (failure || !tableColumns || !incomingColumns) return found([]);
  const { schemaRules } = await import("../../rules/schema/index.js");
  return runRules(
    schemaRules,
    { tableColumns, incomingColumns, settings, version: hudiVersion?.value ?? null },
    overrides,
  );
};

const tableLayout: Family = ({ evidence }) =>
  found(
    evidence.layoutReports.flatMap(({ detectors, source, line }) =>
      detectors
        .filter(({ status }) => /FLAGGED|SEVERE|MODERATE/i.test(status))
        .map(
          ({ name, summary }): Finding => ({
            id: name,
            severity: "warning",
            title: summary,
            evidence: [{ kind: "line", source, line }],
          }),
        ),
    ),
  );

const FAMILIES: Family[] = [
  tableState,
  silentPatterns,
  schemaChanges,
  writerConfig,
  tableLayout,
  survivedFaults,
  looseEnds,
];

export async function findingsOf(facts: Facts, overrides: Overrides = {}): Promise<RuleResults> {
  const results = await Promise.all(FAMILIES.map((family) => family(facts, overrides)));
  return { findings: results.flatMap(({ findings }) => findings), checked: results.flatMap(({ checked }) => checked) };
}
