import { phaseInfo } from "../../catalog/workflow.js";
import { groupBy, present, unique } from "../../core/collections.js";
import type { Finding, Pointer } from "../../core/finding.js";
import { count, series, truncate } from "../../core/format.js";
import type { Attribution, Cause, Claim, DiagnosisReport, Request, ShownStep } from "../../reports/diagnose/report.js";
import { ALL_CONFIG_RULES } from "../../rules/config/index.js";
import { changeLine, pointerText, stakeLines } from "../findings.js";
import {
  type Block,
  facts,
  list,
  listSection,
  note,
  plain,
  type Span,
  section,
  type Text,
  toned,
  type View,
} from "../view.js";
import { keysText, links, placeText, releaseText } from "./diagnose-code.js";
import { rowsBlocks, rowsVerdict } from "./diagnose-rows.js";
import { scanBlocks } from "./scans.js";

const LONGEST_CAUSE = 300;
const ONE_LINE = 110;

/** A cluster's logs are a few files for each executor. */
const MOST_INPUTS = 30;

export function view(report: DiagnosisReport): View {
  const { rows, lead } = report;
  if (rows && lead) {
    const others = report.findings.filter(({ id, title }) => id !== lead.id || !lead.title.endsWith(title));
    const blocks = [
      ...rowsBlocks(rows, lead),
      ...stepsIfConfirmed(report),
      ...findingsOf({ ...report, findings: others }),
      ...evidenceBlocks(report),
    ];
    return { title: titleOf(report), verdict: rowsVerdict(rows, lead), blocks };
  }
  const verdict = withFailedTable(verdictOf(report), report);
  if (report.rung > 0 || report.outcome !== "failed")
    return { title: titleOf(report), verdict, blocks: reportOf(report) };
  const title = ["Triage from a trace alone", releaseText(report)].filter(present).join("  ");
  return { title, verdict, blocks: triageOf(report) };
}

function titleOf(report: DiagnosisReport): string {
  const { table, operation, instant, phases } = report;
  const statement =
    operation && phases?.operations.findLast(({ status, parent }) => status === "failed" && !parent)?.statement;
  return ["Diagnosis", table, statement || operation, instant, releaseText(report)].filter(present).join("  ");
}

/** A failure has a `lead` only in a multi-table run, where it matters first which table failed. */
function withFailedTable(verdict: View["verdict"], { outcome, lead }: DiagnosisReport): View["verdict"] {
  if (outcome !== "failed" || !lead || !verdict || verdict.text === lead.title) return verdict;
  return { tone: "bad", text: `${lead.title} ${verdict.text}` };
}

function verdictOf(report: DiagnosisReport): View["verdict"] {
  const { outcome, attribution, findings, candidates, rung } = report;
  const { id, title, category, confidence, origin } = attribution;
  const summary = report.code?.summary;
  if (summary) return { text: id ? `${summary} (${id})` : summary, tone: "bad" };
  if (id) {
    const hedge = { high: "", medium: "Probably: ", low: "Possibly: " }[confidence?.family ?? "low"];
    return { text: `${hedge}${title} (${id}).`, tone: category === "not-a-failure" ? "good" : "bad" };
  }
  if (origin === "user-code") return { text: "The fault is in the job's own code or query, not in Hudi.", tone: "bad" };
  if (origin === "not-hudi") return { text: "This does not look like a Hudi failure.", tone: "warn" };
  if (report.lead) return { text: report.lead.title, tone: report.lead.severity === "critical" ? "bad" : "warn" };
  if (outcome === "failed" || outcome === "symptom") {
    const why = candidates.length > 0 ? "this evidence does not settle the cause" : "no known pattern matches";
    return { text: `Unclassified: ${why}.`, tone: "warn" };
  }
  if (outcome === "unfinished") {
    return { text: "The log stops with no failure: the job still runs, or its driver was killed.", tone: "warn" };
  }
  const lead = rung >= 4 ? "The run did not fail" : "The evidence shows no failure";
  const grave = findings.find(({ severity }) => severity === "critical");
  if (grave) return { text: `${lead}, but there is a fault. ${grave.title}`, tone: "bad" };
  if (findings.length > 0) return { text: `${lead}. ${count(findings.length, "finding")} below.`, tone: "warn" };
  const open = report.checked.filter(({ status }) => status === "missing-evidence" || status === "rule-error");
  if (open.length === 0) return { text: `${lead}, and no check finds anything.`, tone: "good" };
  const text = `${lead}, and the checks that ran find nothing, but ${count(open.length, "check")} could not be made.`;
  return { text, tone: "warn" };
}

/** Why it failed and what to do come first. What the user pasted, and can see already, comes after. */
function triageOf(report: DiagnosisReport): Block[] {
  const { attribution, candidates, code, requests, cautions, steps, operation } = report;
  const cause = report.underlyingCause ?? report.cause;
  const { id, reasons, mechanism, confidence } = attribution;
  // A repair that destroys something is never cut short.
  const inFull = steps.some(({ gate }) => gate?.kind === "destructive");
  const [first, second] = inFull ? [] : steps;
  const particular = [...(code?.notes ?? []), ...(id && code?.summary ? [] : reasons.map(({ text }) => text))];
  const why = [...particular, (particular.length === 0 || inFull) && mechanism, keysText(report)].filter(present);
  const where = [
    code?.activity ??
      unique([operation, phaseText(report)])
        .filter(present)
        .join(", "),
    placeText(report),
  ];
  const others = candidates.map(({ id, title }) => `${title} (${id})`).join("; ");
  const notes = [...cautions, code?.later].filter(present);
  const [request] = requests;
  return [
    facts(
      why.length > 0 && ["Why", why.join(" ")],
      first && ["Do", inOneLine(first)],
      !id && second && ["Then", inOneLine(second)],
      request && (!first || request.how) && ["Next", nextText(request)],
      cause && (cause.class || !code?.summary) && ["Cause", truncate(causeText(cause), ONE_LINE)],
      where.some(present) && ["Where", where.filter(present).join(": ")],
      others && [id ? "Or" : "Maybe", others],
      notes.length > 0 && ["Note", notes.join(" ")],
      confidence && ["More", `\`hudi-rca explain ${id}\`. Confidence is ${confidenceText(confidence)}.`],
    ),
    ...(request?.command ? [{ kind: "code", text: request.command } as const] : []),
    ...(inFull ? stepsOf(report) : []),
    ...links(report),
    ...findingsOf(report),
  ];
}

function reportOf(report: DiagnosisReport): Block[] {
  const { underlyingCause, attribution, candidates, code, narration, cautions, requests } = report;
  const cause = underlyingCause ?? report.cause;
  const echo = underlyingCause && report.cause;
  const { reasons, mechanism } = attribution;
  const why = [
    ...(code?.notes ?? []),
    ...reasons.map(claimText),
    keysText(report),
    code?.later,
    mechanism && [toned("dim", "In general: "), mechanism],
  ]
    .filter(present)
    .map((line) => [line]);
  const [phase, place] = [phaseText(report), placeText(report)];
  return [
    ...section(
      "What failed",
      cause &&
        facts(
          ["Cause", [causeText(cause), ...sourced([cause.evidence])]],
          code?.activity && ["While", code.activity],
          place && ["In Hudi", place],
          phase && ["Phase", phase],
          echo && ["Ended as", [truncate(causeText(echo), ONE_LINE), ...sourced([echo.evidence])]],
        ),
    ),
    ...section(
      "Attribution",
      attribution.confidence &&
        facts(
          ["Pattern", `${attribution.id}, ${attribution.category}`],
          ["Confidence", confidenceText(attribution.confidence)],
        ),
    ),
    ...listSection("Why", why),
    ...section(
      "What Hudi was doing",
      (narration?.operation || narration?.phase) &&
        facts(
          narration.operation && [report.operation ?? "", narration.operation],
          narration.phase && [phase ?? "", narration.phase],
        ),
    ),
    ...section(
      attribution.id ? "It could also be" : "It could be",
      candidates.length > 0 &&
        list(candidates.map(({ id, title, reasons }) => [`${title} (${id})`, ...reasons.map(claimText)])),
    ),
    ...stepsOf(report),
    ...listSection(
      "Keep in mind",
      cautions.map((text) => [text]),
    ),
    ...section("Read more", ...links(report)),
    ...findingsOf(report),
    ...(report.symptom === "slow-reads" && report.phases ? scanBlocks(report.phases) : []),
    ...listSection("What would raise confidence", requests.map(requestLines)),
    ...evidenceBlocks(report),
  ];
}

function stepsIfConfirmed({ candidates: [likeliest], steps }: DiagnosisReport): Block[] {
  return likeliest ? listSection(`If keys do repeat: the steps of ${likeliest.id}`, steps.map(adviceLines), true) : [];
}

function evidenceBlocks({ evidence, rung }: DiagnosisReport): Block[] {
  return section(
    `Evidence: rung ${rung} of 5`,
    list(evidence.slice(0, MOST_INPUTS).map(({ source, readAs }) => [[source, toned("dim", `  ${readAs}`)]])),
    evidence.length > MOST_INPUTS &&
      note(`And ${count(evidence.length - MOST_INPUTS, "more input")}, which \`--json\` lists.`),
  );
}

function stepsOf({ steps, ladders, ruledOut }: DiagnosisReport): Block[] {
  const conditions = unique(ruledOut.map(({ condition }) => condition));
  const skipped = `Left out, since the evidence rules them out: the steps for when ${conditions.join("; ")}.`;
  return [
    ...listSection("What to do", steps.map(adviceLines), true),
    ...ladders.flatMap(({ id, title, steps }) => listSection(`Then: ${title} (${id})`, steps.map(adviceLines), true)),
    ...(ruledOut.length > 0 ? [note(skipped)] : []),
  ];
}

function findingsOf(report: DiagnosisReport): Block[] {
  const { checked, outcome, lead } = report;
  const isLead = ({ title }: Finding): number => Number(title === lead?.title);
  const findings = report.findings.toSorted((a, b) => isLead(b) - isLead(a));
  const title = outcome === "failed" || report.attribution.id || report.rows ? "Also found" : "Findings";
  const blind = checked.flatMap((rule) =>
    rule.status === "missing-evidence" || rule.status === "rule-error" ? rule : [],
  );
  const lacking = [...groupBy(blind, ({ why }) => why)].map(
    ([why, rules]) => `${series(rules.map(({ id }) => id))} (${why})`,
  );
  return [
    ...section(title, findings.length > 0 && { kind: "findings", findings }),
    ...(outcome !== "failed" && lacking.length > 0 ? [note(`Not checked: ${lacking.join("; ")}.`)] : []),
    ...remarksLeftOut(report).map(note),
  ];
}

/** Names the rules that found something which is beside the point of a diagnosis, and the command that shows it. */
function remarksLeftOut({ findings, checked, phases }: DiagnosisReport): string[] {
  const unshown = checked.filter(({ id, status }) => status === "found" && !findings.some((one) => one.id === id));
  return Object.entries({ phases: phases?.findings ?? [], "config check": ALL_CONFIG_RULES }).flatMap(
    ([command, own]) => {
      const ids = unshown.map(({ id }) => id).filter((id) => own.some((one) => one.id === id));
      return ids.length > 0 ? `\`hudi-rca ${command}\` has more to say: ${series(ids)}.` : [];
    },
  );
}

function adviceLines({ text, onlyIf, changes, counterIntuitive, gate, ...stakes }: ShownStep): Text[] {
  return [
    [...(onlyIf ? [toned("strong", `If ${onlyIf}: `)] : []), text],
    ...changes.map(changeLine),
    ...stakeLines(stakes),
    counterIntuitive && [toned("warn", "Counter-intuitive: "), counterIntuitive],
    gate && toned(gate.kind === "destructive" ? "bad" : "warn", gate.notice),
  ].filter(present);
}

function inOneLine(step: ShownStep): Text {
  const sentences = adviceLines(step).map((line) => [line, /[.:?]$/.test(plain(line)) ? "" : "."].flat());
  return sentences.flatMap((sentence, index) => (index > 0 ? [" ", ...sentence] : sentence));
}

const isQuestion = ({ text }: Request): boolean => /[?.]$/.test(text);

/** Only the first request, which is the one most likely to decide. */
function nextText(request: Request): string {
  return isQuestion(request) ? request.text : `Run again with ${request.text}. ${request.how ?? ""}`.trim();
}

function requestLines(request: Request): Text[] {
  return [
    isQuestion(request) ? request.text : `Add ${request.text}.`,
    request.how,
    request.command && `\`${request.command}\``,
  ].filter(present);
}

function confidenceText({ family, specifics }: NonNullable<Attribution["confidence"]>): string {
  return `${family} in the pattern, ${specifics} in the specifics`;
}

const phaseText = ({ phase }: DiagnosisReport): string | null =>
  phase && phase !== "unknown" ? phaseInfo(phase).title : null;

function causeText({ class: name, message }: Cause): string {
  const [first = "", second = ""] = message.split("\n", 2);
  // A line that ends in a colon only introduces the next, as the header of Hudi's table of conflicts does.
  const gist = first.trimEnd().endsWith(":") ? `${first} ${second}`.replace(/\s+/g, " ").trim() : first;
  return truncate([name?.split(".").at(-1), gist].filter(present).join(": "), LONGEST_CAUSE);
}

/** Inputs go by their last name here; the list of evidence has them in full. */
function sourced(evidence: Pointer[]): Span[] {
  const places = unique(
    evidence.map(pointerText).map((text) => text.replace(/(?<=^|[ (])[^\s`(]{0,500}\/(?=[^\s/])/g, "")),
  );
  return places.length > 0 ? [toned("dim", ` [${places.slice(0, 3).join("; ")}]`)] : [];
}

const claimText = ({ text, evidence }: Claim): Text => [text, ...sourced(evidence)];
