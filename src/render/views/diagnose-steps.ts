// What a diagnosis tells its reader to do: the steps of a pattern, and the evidence to bring next.
import { present, unique } from "../../core/collections.js";
import type { LazyDiagnosisReport, Request, ShownStep } from "../../reports/diagnose/report.js";
import { changeLine, stakeLines, stakeRows } from "../findings.js";
import { type Block, type LabelledRow, listSection, note, presentRows, type Span, type Text, toned } from "../view.js";

const instruction = ({ text, onlyIf }: ShownStep): Text => (onlyIf ? [toned("strong", `If ${onlyIf}: `), text] : text);

const gateNotice = ({ gate }: ShownStep): Span | null =>
  gate && toned(gate.kind === "destructive" ? "bad" : "warn", gate.notice);

/** A step as labelled rows, for the top of a report. */
export function stepRows(label: string, step: ShownStep): LabelledRow[] {
  const notice = gateNotice(step);
  return presentRows(
    [label, instruction(step)],
    ...step.changes.map((change): LabelledRow => ["", changeLine(change)]),
    ...stakeRows(step),
    step.counterIntuitive && ["Note", step.counterIntuitive],
    notice && ["", notice],
  );
}

/** A step as an item of a list. */
function stepLines(step: ShownStep): Text[] {
  return [
    instruction(step),
    ...step.changes.map(changeLine),
    ...stakeLines(step),
    step.counterIntuitive && [toned("warn", "Counter-intuitive: "), step.counterIntuitive],
    gateNotice(step),
  ].filter(present);
}

export const stepSection = (title: string, steps: ShownStep[]): Block[] =>
  listSection(title, steps.map(stepLines), true);

/** All but the first step, which is at the top of the report. */
export function furtherSteps({ steps, ladders }: LazyDiagnosisReport): Block[] {
  return [
    ...stepSection("Further steps", steps.slice(1)),
    ...ladders.flatMap(({ id, title, steps }) => stepSection(`Then: ${title} (${id})`, steps)),
  ];
}

export function stepsRuledOut({ ruledOut }: LazyDiagnosisReport): Block[] {
  const conditions = unique(ruledOut.map(({ condition }) => condition)).join("; ");
  return conditions ? [note(`Left out, since the evidence rules them out: the steps for when ${conditions}.`)] : [];
}

/** A request is either a whole sentence or the name of a piece of evidence. */
const isSentence = ({ text }: Request): boolean => /[?.]$/.test(text);

export function requestText(request: Request): string {
  return isSentence(request) ? request.text : `Run again with ${request.text}. ${request.how ?? ""}`.trim();
}

export function requestLines(request: Request): Text[] {
  return [
    isSentence(request) ? request.text : `Add ${request.text}.`,
    request.how,
    request.command && `\`${request.command}\``,
  ].filter(present);
}
