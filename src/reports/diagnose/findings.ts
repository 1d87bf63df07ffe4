// Runs the rules of a diagnosis that need no event log: everything worth knowing beside the attribution.
import type { Finding } from "../../core/finding.js";
import { configRules } from "../../rules/config/index.js";
import { DIAGNOSIS_RULES } from "../../rules/diagnosis/index.js";
import type { Facts, PatternMatch } from "../../rules/failures/facts.js";
import type { DiagnosisFacts, DiagnosisFinding, DiagnosisRule } from "../../rules/failures/pattern-code.js";
import { joinResults, type Overrides, type RuleResults, runApplicableRules, runRules } from "../../rules/rule.js";
import { schemaRules } from "../../rules/schema/index.js";

export interface DiagnosisFindings extends RuleResults {
  /** The patterns that may explain the symptom, guesses included. */
  answers: PatternMatch[];
}

const NOTHING: RuleResults = { findings: [], checked: [] };

export async function runDiagnosisRules(facts: Facts, overrides?: Overrides): Promise<DiagnosisFindings> {
  const { evidence, failure, writers, settings, tableProperties, tableColumns, incomingColumns } = facts;
  const version = facts.hudiVersion?.value ?? null;
  const writer = writers.at(-1) ?? null;
  const unresolved = evidence.configs.find((config) => config.settings === writer)?.unresolved;
  const ruleFacts = { ...facts, writer, logs: evidence.logs.length > 0 ? evidence.logs : null };
  const [own, schemas, config] = await Promise.all([
    Promise.all(DIAGNOSIS_RULES.map((rule) => runOwnRule(rule, ruleFacts, overrides))),
    // With a failure, the columns at fault are in the attribution.
    !failure && tableColumns && incomingColumns
      ? runRules(schemaRules, { tableColumns, incomingColumns, settings, version }, overrides)
      : NOTHING,
    writer ? runRules(configRules, { settings: writer, unresolved, tableProperties, version }, overrides) : NOTHING,
  ]);
  // Remarks on a config are left to `config check`.
  const configFaults = keepFindings(config, ({ severity }) => severity !== "info");
  const results = joinResults([tableFindings(facts), ...own, schemas, configFaults]);
  // Beside a finding that explains the symptom, a pattern that is merely likely is only a candidate.
  const isExplained = own.some(({ explains }) => explains);
  const answers = own
    .flatMap(({ answers }) => answers)
    .map(
      (match): PatternMatch => (isExplained && match.confidence === "medium" ? { ...match, confidence: "low" } : match),
    );
  return { ...results, answers };
}

/** A rule that explains the symptom also says when it lacks evidence. The guesses of any other rule are not wanted. */
async function runOwnRule(
  rule: DiagnosisRule,
  facts: DiagnosisFacts,
  overrides?: Overrides,
): Promise<DiagnosisFindings & { explains: boolean }> {
  const isAsked = !facts.failure && rule.symptoms?.some((symptom) => symptom === facts.symptom);
  // A rule that `needs` the symptom runs only for one of its own.
  const symptom = isAsked || !rule.symptoms ? facts.symptom : null;
  const results = await (isAsked ? runRules : runApplicableRules)([rule], { ...facts, symptom }, overrides);
  const answers = isAsked ? results.findings.flatMap(({ match }) => match ?? []) : [];
  const certain = keepFindings(results, ({ match }) => !match || match.confidence === "high");
  return {
    findings: certain.findings.map(({ match: _, ...finding }) => finding),
    checked: isAsked ? results.checked : certain.checked,
    answers,
    explains: Boolean(isAsked) && results.findings.some(({ match, unconfirmed }) => !match && !unconfirmed),
  };
}

/** A rule that has lost all its findings is no longer listed, since it neither passed nor has anything to show. */
function keepFindings(
  { findings, checked }: RuleResults<DiagnosisFinding>,
  isWanted: (finding: DiagnosisFinding) => boolean,
): RuleResults<DiagnosisFinding> {
  const kept = findings.filter(isWanted);
  const isShown = (id: string): boolean => kept.some((finding) => finding.id === id || checked.length === 1);
  return { findings: kept, checked: checked.filter(({ id, status }) => status !== "found" || isShown(id)) };
}

/** The table's faults and source checkpoints, and what Hudi's own layout analyzer has flagged. */
function tableFindings({ faults, doubts, checkpoints, tableChecks, evidence }: Facts): RuleResults {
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
  const flagged = evidence.layoutReports.flatMap(({ detectors, source, line }) =>
    detectors
      .filter(({ status }) => /FLAGGED|SEVERE|MODERATE/i.test(status))
      .map(
        ({ name: id, summary: title }): Finding => ({
          id,
          severity: "warning",
          title,
          evidence: [{ kind: "line", source, line }],
        }),
      ),
  );
  const findings = [...unhealthy, ...checkpoints.filter(({ severity }) => severity !== "info"), ...flagged, ...doubts];
  return { findings, checked: tableChecks };
}
