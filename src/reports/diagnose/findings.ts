// Runs the rules of a diagnosis that need no event log: everything worth knowing beside the attribution.

import type { Finding } from "../../core/finding.js";
import { tableWrites } from "../../derive/ledger/table-writes.js";
import { type ConfigFacts, rulesForWriter } from "../../rules/config/index.js";
import { DIAGNOSIS_RULES } from "../../rules/diagnosis/index.js";
import { describeJob, isFlink } from "../../rules/failures/conditions.js";
import type { Facts, PatternMatch } from "../../rules/failures/facts.js";
import type { DiagnosisFacts, DiagnosisRule } from "../../rules/failures/pattern-code.js";
import { ruleNamed } from "../../rules/registry.js";
import {
  joinResults,
  mergeResults,
  type Overrides,
  type RuleResults,
  runApplicableRules,
  runRules,
} from "../../rules/rule.js";
import { schemaRules } from "../../rules/schema/index.js";
import { guessWaste, judgeWaste } from "../../rules/waste/index.js";
import { judgeLedgers } from "../table/ledger-findings.js";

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
  // A Flink job's settings come from its statements, its cluster's config and its log together.
  const configFacts: ConfigFacts | null =
    isFlink(facts) && settings.length > 0
      ? { ...describeJob(facts), unresolved, tableProperties }
      : writer && {
          settings: writer,
          unresolved,
          tableProperties,
          version,
          streamerFlags: describeJob(facts).streamerFlags,
        };
  const ruleFacts = { ...facts, writer, logs: evidence.logs.length > 0 ? evidence.logs : null };
  const [waste, ledgers, own, schemas, config] = await Promise.all([
    // What a table wastes is beside the point when the job has failed.
    failure ? NOTHING : wasteFindings(facts, overrides),
    judgeTableAlone(facts, overrides),
    Promise.all(DIAGNOSIS_RULES.map((rule) => runOwnRule(rule, ruleFacts, overrides))),
    // With a failure, the columns at fault are in the attribution.
    !failure && tableColumns && incomingColumns
      ? runRules(schemaRules, { tableColumns, incomingColumns, settings, version }, overrides)
      : NOTHING,
    configFacts ? runRules(rulesForWriter(configFacts), configFacts, overrides) : NOTHING,
  ]);
  // Config findings of severity `info` are left to `config check`. The printed report still names the rules that have
  // such findings.
  const mayExplain = (id: string): boolean | undefined =>
    !failure && ruleNamed(id)?.symptoms?.some((symptom) => symptom === (facts.symptom ?? symptom));
  const configFaults = {
    ...config,
    findings: config.findings.filter(({ id, severity }) => severity !== "info" || mayExplain(id)),
  };
  const answers = own.flatMap(({ answers }) => answers);
  // Beside a finding that explains the symptom, a pattern that is merely likely is only a candidate.
  const isExplained = answers.some(({ match, unconfirmed }) => !match && !unconfirmed);
  const weigh = (match: PatternMatch): PatternMatch =>
    isExplained && !isCertain({ match }) ? { ...match, confidence: "low" } : match;
  const results = joinResults([tableFindings(facts), ledgers, waste, ...own, schemas, configFaults]);
  return { ...results, answers: answers.flatMap(({ match }) => (match ? weigh(match) : [])) };
}

/** Settings can only suggest a cause, so they are consulted only without the evidence that would show it. */
async function wasteFindings(facts: Facts, overrides?: Overrides): Promise<RuleResults> {
  const { tableFacts, symptom, writers, run } = facts;
  const job = describeJob(facts);
  const isShown = symptom === "slow-writes" ? run !== null : Boolean(await tableFacts?.use());
  return joinResults([
    tableFacts ? await judgeWaste(tableFacts, { job, symptom }, overrides) : NOTHING,
    isShown ? NOTHING : await guessWaste({ writer: writers.at(-1) ?? null, job, symptom }, overrides),
  ]);
}

const isCertain = ({ match }: { match?: PatternMatch }): boolean => !match || match.confidence === "high";

/**
 * Runs one diagnosis rule. If the rule is about the user's symptom, it also reports when it lacks evidence, and its
 * guesses are kept. The guesses of any other rule are dropped.
 */
async function runOwnRule(rule: DiagnosisRule, facts: DiagnosisFacts, overrides?: Overrides) {
  const isAsked = !facts.failure && rule.symptoms?.some((symptom) => symptom === facts.symptom);
  // A rule that `needs` the symptom runs only for one of its own.
  const symptom = isAsked || !rule.symptoms ? facts.symptom : null;
  const { findings, checked } = await (isAsked ? runRules : runApplicableRules)(
    [rule],
    { ...facts, symptom },
    overrides,
  );
  const certain = findings.filter(isCertain).map(({ match: _, ...finding }) => finding);
  // A rule that produced only dropped guesses is not listed, because it has not passed and has nothing to show.
  const isListed = isAsked || certain.length > 0 || findings.length === 0;
  return { findings: certain, checked: isListed ? checked : [], answers: isAsked ? findings : [] };
}

/** Enough to show how the table is written now. */
const RECENT_WRITES = 20;

/** What the ledgers of a table's newest writes show. The writes of an event log are judged with its run. */
async function judgeTableAlone(facts: Facts, overrides?: Overrides): Promise<RuleResults> {
  const { table, run, failure } = facts;
  if (!table?.hasContent || run || failure) return NOTHING;
  const { writes } = await tableWrites(table, RECENT_WRITES);
  const { findings, checked } = await judgeLedgers(writes, table, describeJob(facts), overrides);
  return { findings, checked: checked.filter(({ status }) => status !== "missing-evidence") };
}

/** The table's faults and source checkpoints, and what Hudi's own layout analyzer has flagged. */
function tableFindings({ faults, doubts, checkpoints, tableChecks, otherTables, evidence }: Facts): RuleResults {
  const unhealthy = (faults ?? []).map(({ finding }) => finding);
  const flagged = evidence.layoutReports.flatMap(({ detectors, source, line }) =>
    detectors.flatMap(({ name: id, summary: title, status }): Finding[] =>
      /FLAGGED|SEVERE|MODERATE/i.test(status)
        ? [{ id, severity: "warning", title, evidence: [{ kind: "line", source, line }] }]
        : [],
    ),
  );
  const own = { findings: [...unhealthy, ...checkpoints, ...flagged, ...doubts], checked: tableChecks };
  return mergeResults([own, otherTables]);
}
