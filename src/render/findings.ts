import { present, unique } from "../core/collections.js";
import type { Change, Finding, Pointer, Severity } from "../core/finding.js";
import { duration, series, timestamp } from "../core/format.js";
import {
  type Answer,
  type Block,
  type LabelledRow,
  note,
  presentRows,
  section,
  type Text,
  type Tone,
  toned,
} from "./view.js";

const SEVERITY_TONES: Record<Severity, Tone> = { critical: "bad", warning: "warn", info: "strong" };

export function pointerText(pointer: Pointer): string {
  switch (pointer.kind) {
    case "line":
      return `${pointer.source} line ${pointer.line}`;
    case "stage":
      return pointer.attempt > 0 ? `stage ${pointer.id} (attempt ${pointer.attempt})` : `stage ${pointer.id}`;
    case "interval":
      return `${duration(pointer.end - pointer.start)} from ${timestamp(pointer.start)}`;
    case "instant":
      return `instant ${pointer.time}`;
    case "file":
      return pointer.path;
    case "setting":
      return `\`${pointer.key}=${pointer.value}\` (${pointer.origin})`;
  }
}

/** The verb and what follows it. A proposed value is often a direction, which must not look like something to paste. */
export function changeRow({ key, current, proposed }: Change): [verb: string, text: string] {
  const now = current === null ? "" : ` (now ${current})`;
  const verb = { higher: "Raise", lower: "Lower", unset: "Remove" }[proposed];
  if (verb) return [verb, `\`${key}\`${now}`];
  const sign = key.startsWith("--") ? " " : "=";
  return ["Set", proposed.includes(" ") ? `\`${key}\` to ${proposed}${now}` : `\`${key}${sign}${proposed}\`${now}`];
}

export const changeLine = (change: Change): string => changeRow(change).join(" ");

export function gainText({ gainMs }: Finding): string | null {
  return gainMs ? `Up to ${duration(gainMs)} to gain.` : null;
}

const LOSS = "Can lose";
const PRECONDITION = "Make sure";

/** What a step can lose, and what must be true before it is taken. */
export function stakeLines({ loss, precondition }: Pick<Finding, "loss" | "precondition">): Text[] {
  return [
    loss && [toned("bad", `${LOSS}: `), loss],
    precondition && [toned("warn", `${PRECONDITION}: `), precondition],
  ].filter(present);
}

export const stakeRows = ({ loss, precondition }: Pick<Finding, "loss" | "precondition">): LabelledRow[] =>
  presentRows(loss && [LOSS, toned("bad", loss)], precondition && [PRECONDITION, toned("warn", precondition)]);

/** What a finding says under its title and detail. */
export function findingRows(finding: Finding): [label: string, text: string][] {
  const { action, changes = [], loss, precondition, risk, evidence } = finding;
  const rows: [string, string | undefined][] = [
    ["Do", action],
    ...changes.map(changeRow),
    [LOSS, loss],
    [PRECONDITION, precondition],
    ["Risk", risk],
    ["Evidence", series(unique(evidence.map(pointerText)), 6)],
  ];
  return rows.filter((row): row is [string, string] => Boolean(row[1]));
}

/** A finding as an item of a list, for the renderers that draw only text. */
export function findingLines(finding: Finding): Text[] {
  const gain = gainText(finding);
  const title = [
    toned(SEVERITY_TONES[finding.severity], finding.title),
    gain && ` ${gain}`,
    toned("dim", ` [${finding.id}]`),
  ];
  const rows = findingRows(finding).map(([label, text]): Text => [toned("dim", `${label}: `), text]);
  return [title.filter(present), finding.detail, ...rows].filter(present);
}

/** A finding's title, with its gain and the id that `explain` takes. */
export const taggedTitle = (finding: Finding): string =>
  [finding.title, gainText(finding), `[${finding.id}]`].filter(present).join(" ");

/** The top of a report that one finding leads. Its title belongs in the verdict. */
export function answerFrom(finding: Finding, detailLabel = "Why"): Answer {
  return { finding, rows: presentRows(finding.detail && [detailLabel, finding.detail], ...findingRows(finding)) };
}

/** As `answerFrom`, under a verdict that says something else, so that the finding's title comes first. */
export function titledAnswerFrom(finding: Finding, label = "Found"): Answer {
  return {
    finding,
    rows: [[label, toned(SEVERITY_TONES[finding.severity], taggedTitle(finding))], ...answerFrom(finding).rows],
  };
}

/** The findings under a heading, but for the one that leads the report. */
export function findingsSection(title: string, findings: Finding[], lead?: Finding): Block[] {
  const others = findings.filter(({ id, title }) => id !== lead?.id || !lead.title.endsWith(title));
  const several = (gain: keyof Finding): boolean => findings.filter((finding) => finding[gain]).length > 1;
  return section(
    title,
    others.length > 0 && { kind: "findings", findings: others },
    (several("gainMs") || several("reclaimableBytes")) &&
      note("Each gain is for its change alone. They can overlap, so do not add them up."),
  );
}
