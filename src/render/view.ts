// What a report says to a person, in a form that the terminal, Markdown and HTML each draw in their own way.
// All text is plain, and each renderer escapes it. Backticks around `code` are the only markup.

import { present } from "../core/collections.js";
import type { Finding } from "../core/finding.js";
import type { List } from "../core/lazy-list.js";
import type { Phase } from "../core/phase.js";
import type { Interval } from "../core/units.js";

export type Tone = "good" | "warn" | "bad" | "dim" | "strong";
export type Span = string | { text: string; tone: Tone };
export type Text = Span | Span[];

/** Stretches of a track, as shares from 0 to 1 of its length. The column takes the width that the others leave. */
export interface Bar {
  bar: List<[from: number, to: number]>;
  /** Chooses the colour. Without it the bar is grey. */
  phase?: Phase;
}

export type Cell = Text | Bar;

export interface TableColumn {
  title: string;
  align?: "right";
}

export type LabelledRow = [label: string, value: Text];

export type Block =
  | { kind: "heading"; text: Text }
  | { kind: "paragraph"; text: Text }
  | { kind: "facts"; rows: LabelledRow[] }
  /** The header row is left out when no column has a title. */
  | { kind: "table"; columns: TableColumn[]; rows: Cell[][] }
  /** An item is its lines: the first leads, and the rest are set under it. */
  | { kind: "list"; ordered: boolean; items: Text[][] }
  | { kind: "code"; text: string }
  | { kind: "findings"; findings: Finding[] };

export interface Verdict {
  text: string;
  tone: Tone;
}

/** Why it happened and what to do, as labelled rows. */
export interface Answer {
  rows: LabelledRow[];
  /** The finding that the rows tell, which the blocks then leave out. */
  finding?: Finding;
}

export interface ViewOptions {
  /** Also show how the report was reached: every rule, the confidence, and the steps that were ruled out. */
  verbose?: boolean;
}

export interface View {
  /** Two spaces set the particulars off from the name, and from each other. */
  title: string;
  /** What happened, in a sentence, for whoever reads nothing else. */
  verdict?: Verdict;
  /** Stands directly under the verdict. */
  answer?: Answer;
  /** The part of a run that the user asked about. The page shades it on its charts. */
  focus?: Interval;
  blocks: Block[];
}

export const isBar = (cell: Cell): cell is Bar => typeof cell === "object" && "bar" in cell;
export const spansOf = (text: Text): Span[] => (Array.isArray(text) ? text : [text]);
export const plain = (text: Text): string =>
  spansOf(text)
    .map((span) => (typeof span === "string" ? span : span.text))
    .join("");

export const toned = (tone: Tone, text: string): Span => ({ text, tone });
export const heading = (text: Text): Block => ({ kind: "heading", text });
export const paragraph = (text: Text): Block => ({ kind: "paragraph", text });

export const note = (text: string): Block => paragraph(toned("dim", text));
export const list = (items: Text[][], ordered = false): Block => ({ kind: "list", ordered, items });
export const right = (title: string): TableColumn => ({ title, align: "right" });

/** A column that is given by its title alone is set to the left. */
export function tableBlock(columns: (TableColumn | string)[], rows: Cell[][]): Block {
  return { kind: "table", columns: columns.map((title) => (typeof title === "string" ? { title } : title)), rows };
}

/** An item, or what is left of a condition that left it out. */
type Maybe<T> = T | false | null | undefined | 0 | "";

export const presentRows = (...rows: Maybe<LabelledRow>[]): LabelledRow[] => rows.filter(present);
export const facts = (...rows: Maybe<LabelledRow>[]): Block => ({ kind: "facts", rows: presentRows(...rows) });

/** The answer and then the rest, for a renderer that draws the answer like any other block. */
export const allBlocks = ({ answer, blocks }: View): Block[] =>
  answer?.rows.length ? [facts(...answer.rows), ...blocks] : blocks;

/** A heading and its blocks, or nothing when there are none. */
export const section = (title: string, ...blocks: Maybe<Block>[]): Block[] =>
  blocks.some(present) ? [heading(title), ...blocks.filter(present)] : [];

/** An item is its lines, or a string if it has only one. */
export function listSection(title: string, items: (Text[] | string)[], ordered = false): Block[] {
  const lines = items.map((item) => (typeof item === "string" ? [item] : item));
  return section(title, items.length > 0 && list(lines, ordered));
}

/** Splits text at its backticks. One without a partner is ordinary text. */
export function splitAtBackticks(text: string): { text: string; code: boolean }[] {
  return text.split(/(?<!`)`([^`\n]+)`(?!`)/).map((piece, index) => ({ text: piece, code: index % 2 === 1 }));
}
