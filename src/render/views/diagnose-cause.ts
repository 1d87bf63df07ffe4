// The diagnosis of a failure or of a known pattern: why it happened, what to do first, and then what that rests on.
import { pattern } from "../../catalog/patterns.js";
import { phaseInfo } from "../../catalog/workflow.js";
import { present, unique } from "../../core/collections.js";
import type { Pointer } from "../../core/finding.js";
import { gist } from "../../core/gist.js";
import type { Cause, Claim, LazyDiagnosisReport, ShownStep } from "../../reports/diagnose/report.js";
import { pointerText } from "../findings.js";
import {
  type Answer,
  type Block,
  facts,
  type LabelledRow,
  list,
  listSection,
  presentRows,
  type Span,
  section,
  type Text,
  toned,
} from "../view.js";
import { keysText, links, placeText } from "./diagnose-code.js";
import { furtherSteps, requestLines, requestText, stepRows } from "./diagnose-steps.js";

/** The answer has room for so many reasons. The others come further down. */
const LEADING_REASONS = 2;
const MOST_SOURCES = 3;

type Body = { answer: Answer; blocks: Block[] };

/** For a trace alone. It fits one screen, and what the user pasted, and can see already, comes last. */
export function triage(report: LazyDiagnosisReport): Body {
  const { attribution, candidates, code, requests, cautions, steps, operation } = report;
  const { id, mechanism } = attribution;
  const cause = report.underlyingCause ?? report.cause;
  const [first, second] = steps;
  // A repair that destroys something is never cut short.
  const inFull = steps.some(isDestructive);
  const reasons = particularReasons(report).map(({ text }) => text);
  const why = [...reasons, (reasons.length === 0 || inFull) && mechanism, keysText(report)].filter(present);
  const activity = unique([operation, phaseText(report)]).filter(present);
  const where = [code?.activity ?? activity.join(", "), placeText(report)].filter(present);
  const others = candidates.map(({ id, title }) => `${title} (${id})`).join("; ");
  const notes = [...cautions, code?.later].filter(present);
  const [request] = requests;
  const rows = presentRows(
    why.length > 0 && ["Why", why.join(" ")],
    ...(first ? stepRows("Do", first) : []),
    ...(second && !id && !inFull ? stepRows("Then", second) : []),
    request && (!first || request.how) && ["Next", requestText(request)],
    cause && (cause.class || !code?.summary) && ["Cause", causeText(cause)],
    where.length > 0 && ["Where", where.join(": ")],
    others && [id ? "Or" : "Maybe", others],
    notes.length > 0 && ["Note", notes.join(" ")],
    id && ["More", `\`hudi-rca explain ${id}\``],
  );
  const command: Block[] = request?.command ? [{ kind: "code", text: request.command }] : [];
  return { answer: { rows }, blocks: [...command, ...(inFull ? furtherSteps(report) : []), ...links(report)] };
}

/** For more evidence than a trace. */
export function fullAccount(report: LazyDiagnosisReport): Body {
  const { attribution, code, steps, requests } = report;
  const { mechanism } = attribution;
  const leading = particularReasons(report).filter(isExplanation).slice(0, LEADING_REASONS);
  // Whoever is told to destroy something must first know what is and is not at stake.
  const withMechanism =
    leading.length === 0 || steps.slice(0, 1).some(isDestructive) || pattern(attribution.id ?? "")?.explainOnly;
  const why = [...leading.map(({ text }) => text), withMechanism && mechanism].filter(present).join(" ");
  const cause = report.underlyingCause ?? report.cause;
  const isElsewhere = (pointer: Pointer): boolean =>
    !cause || !pointerText(cause.evidence).startsWith(pointerText(pointer));
  const sources = sourcesOf(leading.flatMap(({ evidence }) => evidence).filter(isElsewhere));
  const [[step], [request]] = [steps, requests];
  const rows = presentRows(
    why && ["Why", why],
    ...(step ? stepRows("Do", step) : []),
    !step && request && ["Next", requestText(request)],
    !step && request?.command && ["", `\`${request.command}\``],
  );
  const grounds = presentRows(...failureRows(report), sources && ["Evidence", toned("dim", sources)]);
  const moreReasons = [
    ...allReasons(report)
      .filter((reason) => !leading.some(({ text }) => text === reason.text))
      .map(claimText),
    keysText(report),
    code?.later,
    mechanism && !withMechanism && [toned("dim", "In general: "), mechanism],
  ].filter(present);
  const blocks = [
    ...(grounds.length > 0 ? [facts(...grounds)] : []),
    ...furtherSteps(report),
    ...listSection(
      "More on the cause",
      moreReasons.map((line) => [line]),
    ),
    ...possibilities({ ...report, requests: step ? requests : requests.slice(1) }),
    ...section("Read more", ...links(report)),
  ];
  return { answer: { rows }, blocks };
}

/** What the evidence leaves open, and what would settle it. */
export function possibilities(report: LazyDiagnosisReport): Block[] {
  const { attribution, candidates, narration, cautions, requests } = report;
  return [
    ...section(
      "What Hudi was doing",
      (narration?.operation || narration?.phase) &&
        facts(
          narration.operation && [report.operation ?? "", narration.operation],
          narration.phase && [phaseText(report) ?? "", narration.phase],
        ),
    ),
    ...section(
      attribution.id ? "It could also be" : "It could be",
      candidates.length > 0 &&
        list(candidates.map(({ id, title, reasons }) => [`${title} (${id})`, ...reasons.map(claimText)])),
    ),
    ...listSection("Keep in mind", cautions),
    ...listSection("What would tell more", requests.map(requestLines)),
  ];
}

function failureRows(report: LazyDiagnosisReport): LabelledRow[] {
  const { underlyingCause, code } = report;
  const cause = underlyingCause ?? report.cause;
  if (!cause) return [];
  const ending = underlyingCause && report.cause;
  const [phase, place] = [phaseText(report), placeText(report)];
  return presentRows(
    ["Cause", [causeText(cause), ...sourced([cause.evidence])]],
    code?.activity && ["While", code.activity],
    place && ["In Hudi", place],
    phase && ["Phase", phase],
    ending && ["Ended as", [causeText(ending), ...sourced([ending.evidence])]],
  );
}

const isDestructive = ({ gate }: ShownStep): boolean => gate?.kind === "destructive";

const notesOnCode = ({ code }: LazyDiagnosisReport): Claim[] =>
  code?.notes.map((text) => ({ text, evidence: [] })) ?? [];
const allReasons = (report: LazyDiagnosisReport): Claim[] => [...notesOnCode(report), ...report.attribution.reasons];

/** Where the verdict comes from Hudi's code, it already says what the pattern's reasons would. */
const particularReasons = (report: LazyDiagnosisReport): Claim[] =>
  report.attribution.id && report.code?.summary ? notesOnCode(report) : allReasons(report);

/** Some reasons only offer a command that shows more. */
const isExplanation = ({ text }: Claim): boolean => !text.startsWith("`hudi-rca ");

const phaseText = ({ phase }: LazyDiagnosisReport): string | null =>
  phase && phase !== "unknown" ? phaseInfo(phase).title : null;

const causeText = ({ class: name, message }: Cause): string =>
  [name?.split(".").at(-1), gist(message)].filter(present).join(": ");

/** Inputs go by their last name here; the list of what was read has them in full. */
function sourcesOf(evidence: Pointer[]): string {
  const places = evidence.map(pointerText).map((text) => text.replace(/(?<=^|[ (])[^\s`(]{0,500}\/(?=[^\s/])/g, ""));
  return unique(places).slice(0, MOST_SOURCES).join("; ");
}

const sourced = (evidence: Pointer[]): Span[] =>
  evidence.length > 0 ? [toned("dim", ` [${sourcesOf(evidence)}]`)] : [];

const claimText = ({ text, evidence }: Claim): Text => [text, ...sourced(evidence)];
