import { present } from "../../core/collections.js";
import type { Finding } from "../../core/finding.js";
import { count } from "../../core/format.js";
import type { LazyDiagnosisReport } from "../../reports/diagnose/report.js";
import { ALL_CONFIG_RULES } from "../../rules/config/index.js";
import { ALL_RULES } from "../../rules/registry.js";
import { answerFrom, findingsSection, taggedTitle } from "../findings.js";
import { type Block, facts, list, note, section, toned, type Verdict, type View, type ViewOptions } from "../view.js";
import { describeRule, everyCheck, unexaminedNote, unexaminedRules } from "./checks.js";
import { fullAccount, possibilities, triage } from "./diagnose-cause.js";
import { releaseText } from "./diagnose-code.js";
import { rowsAnswer, rowsBlocks, rowsVerdict } from "./diagnose-rows.js";
import { stepSection, stepsRuledOut } from "./diagnose-steps.js";
import { lostExecutorsSection } from "./lost-executors.js";
import { scanBlocks } from "./scans.js";

/** A cluster's logs are a few files for each executor. */
const MOST_INPUTS = 30;

export function view(report: LazyDiagnosisReport, { verbose = false }: ViewOptions = {}): View {
  const { outcome, phases, findings, checked } = report;
  const { verdict, answer, blocks } = mainPart(report);
  const others = findingsSection("Also found", findings, answer?.finding);
  // Where a finding leads, the other findings matter more than the patterns that are merely possible.
  const isLedByFinding = answer?.finding !== undefined && !report.rows;
  return {
    title: titleOf(report),
    verdict,
    answer,
    blocks: [
      ...(isLedByFinding ? [...others, ...blocks] : [...blocks, ...others]),
      ...(report.symptom === "slow-reads" && phases ? scanBlocks(phases) : []),
      ...(phases ? lostExecutorsSection(phases, phases) : []),
      ...(verbose || outcome === "failed" ? [] : unexaminedNote(checked, ALL_RULES)),
      ...remarksLeftOut(report).map(note),
      ...(isBareTrace(report) ? [] : inputsSection(report)),
      ...(verbose ? bookkeeping(report) : []),
    ],
  };
}

const isBareTrace = ({ rung, outcome }: LazyDiagnosisReport): boolean => rung === 0 && outcome === "failed";

function titleOf(report: LazyDiagnosisReport): string {
  const { table, operation, instant, phases } = report;
  const statement =
    operation && phases?.operations.findLast(({ status, parent }) => status === "failed" && !parent)?.statement;
  const subject = isBareTrace(report)
    ? ["Triage from a trace alone"]
    : ["Diagnosis", table, statement || operation, instant];
  return [...subject, releaseText(report)].filter(present).join("  ");
}

/** What leads the report: wrong rows, a failure or a pattern, or else the gravest finding. */
function mainPart(report: LazyDiagnosisReport): Omit<View, "title"> {
  const { rows, lead, outcome, findings, candidates, steps } = report;
  if (rows && lead) {
    const [likeliest] = candidates;
    const ifConfirmed = likeliest ? stepSection(`If keys do repeat: ${likeliest.title} (${likeliest.id})`, steps) : [];
    const blocks = [...rowsBlocks(rows, lead), ...ifConfirmed];
    return { verdict: rowsVerdict(rows, lead), answer: rowsAnswer(rows, lead), blocks };
  }
  const cause = causeVerdict(report);
  if (cause || outcome === "failed") {
    const verdict = withFailedTable(cause ?? unclassified(report), report);
    return { verdict, ...(isBareTrace(report) ? triage(report) : fullAccount(report)) };
  }
  const ledBy = (finding: Finding, preface?: string): Omit<View, "title"> => ({
    verdict: {
      text: [preface, taggedTitle(finding)].filter(present).join(" "),
      tone: finding.severity === "critical" ? "bad" : "warn",
    },
    answer: answerFrom(finding),
    blocks: [...stepSection("Further steps", steps), ...possibilities(report)],
  });
  if (lead) return ledBy(lead);
  if (outcome === "symptom") return { verdict: unclassified(report), ...fullAccount(report) };
  if (outcome === "unfinished") {
    const text = "The log stops with no failure: the job still runs, or its driver was killed.";
    return { verdict: { text, tone: "warn" }, ...fullAccount(report) };
  }
  const noFailure = report.phases ? "The run did not fail" : "The evidence shows no failure";
  const grave = findings.find(({ severity }) => severity === "critical");
  if (grave) return ledBy(grave, `${noFailure}, but there is a fault.`);
  if (findings[0]) return ledBy(findings[0], `${noFailure}.`);
  return { verdict: nothingFound(noFailure, report), ...fullAccount(report) };
}

function causeVerdict({ attribution, code }: LazyDiagnosisReport): Verdict | null {
  const { id, title, category, confidence, origin } = attribution;
  if (code?.summary) return { text: id ? `${code.summary} (${id})` : code.summary, tone: "bad" };
  if (id) {
    const hedge = { high: "", medium: "Probably: ", low: "Possibly: " }[confidence?.family ?? "low"];
    return { text: `${hedge}${title} (${id}).`, tone: category === "not-a-failure" ? "good" : "bad" };
  }
  if (origin === "user-code") return { text: "The fault is in the job's own code or query, not in Hudi.", tone: "bad" };
  return origin === "not-hudi" ? { text: "This does not look like a Hudi failure.", tone: "warn" } : null;
}

function unclassified({ candidates }: LazyDiagnosisReport): Verdict {
  const why = candidates.length > 0 ? "this evidence does not settle the cause" : "no known pattern matches";
  return { text: `Unclassified: ${why}.`, tone: "warn" };
}

/** A failure has a `lead` only in a multi-table run, where it matters first which table failed. */
function withFailedTable(verdict: Verdict, { outcome, lead }: LazyDiagnosisReport): Verdict {
  return outcome === "failed" && lead ? { tone: "bad", text: `${lead.title} ${verdict.text}` } : verdict;
}

function nothingFound(noFailure: string, { checked }: LazyDiagnosisReport): Verdict {
  const open = unexaminedRules(checked).length;
  const text = `${noFailure}, and the checks that ran find nothing`;
  if (open === 0) return { text: `${text}.`, tone: "good" };
  return { text: `${text}, but ${count(open, "check")} could not be made.`, tone: "warn" };
}

/** Tells of what was found but is beside the point of a diagnosis, and names the command that shows it. */
function remarksLeftOut({ findings, checked, phases }: LazyDiagnosisReport): string[] {
  const unshown = checked.filter(({ id, status }) => status === "found" && !findings.some((one) => one.id === id));
  return Object.entries({ phases: phases?.findings ?? [], "config check": ALL_CONFIG_RULES }).flatMap(
    ([command, own]) => {
      const subjects = unshown.flatMap(({ id }) =>
        own.some((one) => one.id === id) ? describeRule(id, ALL_RULES) : [],
      );
      return subjects.length > 0 ? `\`hudi-rca ${command}\` has more to say about ${subjects.join("; ")}.` : [];
    },
  );
}

function inputsSection({ evidence }: LazyDiagnosisReport): Block[] {
  return section(
    "What was read",
    list(evidence.slice(0, MOST_INPUTS).map(({ source, readAs }) => [[source, toned("dim", `  ${readAs}`)]])),
    evidence.length > MOST_INPUTS &&
      note(`And ${count(evidence.length - MOST_INPUTS, "more input")}, which \`--json\` lists.`),
  );
}

function bookkeeping(report: LazyDiagnosisReport): Block[] {
  const { id, category, confidence } = report.attribution;
  return [
    ...section(
      "How this was judged",
      facts(
        id && ["Pattern", `${id}, ${category}`],
        confidence && ["Confidence", `${confidence.family} in the pattern, ${confidence.specifics} in the specifics`],
        ["Evidence", `rung ${report.rung} of 5`],
      ),
      ...stepsRuledOut(report),
    ),
    ...everyCheck(report.checked),
  ];
}
