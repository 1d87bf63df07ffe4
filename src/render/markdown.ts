import { barText } from "./bar.js";
import { findingLines } from "./findings.js";
import { printable } from "./printable.js";
import {
  allBlocks,
  type Block,
  type Cell,
  isBar,
  spansOf,
  splitAtBackticks,
  type TableColumn,
  type Text,
  type View,
} from "./view.js";

const BAR_WIDTH = 24;

/** GitHub's Markdown. Nothing from the evidence becomes markup, a link, a mention or a reference to an issue. */
export function renderMarkdown(view: View): string {
  const { title, verdict } = view;
  const parts = [
    `## ${inline(title)}`,
    verdict && inline({ text: verdict.text, tone: "strong" }),
    ...allBlocks(view).map(blockText),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

function blockText(block: Block): string {
  switch (block.kind) {
    case "heading":
      return `### ${inline(block.text)}`;
    case "paragraph":
      return line(block.text);
    case "facts":
      return listText(
        block.rows.map(([label, value]) => [[{ text: label, tone: "strong" }, label && ": ", ...spansOf(value)]]),
        false,
      );
    case "table":
      return tableText(block.columns, block.rows);
    case "list":
      return listText(block.items, block.ordered);
    case "code":
      return fenced(printable(block.text));
    case "findings":
      return listText(block.findings.map(findingLines), true);
  }
}

function listText(items: Text[][], ordered: boolean): string {
  const itemText = (lines: Text[], index: number): string => {
    const marker = ordered ? `${index + 1}. ` : "- ";
    return marker + lines.map(line).join(`  \n${" ".repeat(marker.length)}`);
  };
  return items.map(itemText).join("\n");
}

function tableText(columns: TableColumn[], rows: Cell[][]): string {
  // Markdown would trim the spaces of a bar, but not the blank Braille cell, which is as wide.
  const cellText = (cell: Cell = ""): string =>
    isBar(cell) ? `\`${barText(cell, BAR_WIDTH).replaceAll(" ", "\u2800")}\`` : inline(cell).replaceAll("|", "\\|");
  const rowText = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  return [
    rowText(columns.map(({ title }) => cellText(title))),
    rowText(columns.map(({ align }) => (align ? "--:" : "---"))),
    ...rows.map((row) => rowText(columns.map((_, index) => cellText(row[index])))),
  ].join("\n");
}

function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}text\n${text}\n${fence}`;
}

/** Text that starts a line, where more characters are markup. */
function line(text: Text): string {
  return inline(text)
    .trimStart()
    .replace(/^(\d*)([-+=#]|(?<=\d)[.)](?= |$))/, "$1\\$2");
}

function inline(text: Text): string {
  const spans = spansOf(text).map((span) => {
    const source = printable(typeof span === "string" ? span : span.text).replaceAll("\n", " ");
    const escaped = splitAtBackticks(source).flatMap(({ text, code }) => (code ? codeSpan(text) : wordsOf(text)));
    const joined = joinedApart(escaped);
    const bold = typeof span !== "string" && span.tone !== "dim" && joined.trim() !== "";
    return bold ? joined.replace(joined.trim(), (words) => `**${words}**`) : joined;
  });
  return joinedApart(spans);
}

/** Two code spans that touch would read as one with other ends. */
function joinedApart(pieces: string[]): string {
  return pieces
    .filter(Boolean)
    .map((piece, at, all) => (piece.startsWith("`") && all[at - 1]?.endsWith("`") ? ` ${piece}` : piece))
    .join("");
}

const codeSpan = (text: string): string => `\`${text.replaceAll("`", "'")}\``;

/** GitHub links a URL, an `@name`, a `#12` or a `GH-12` even when it is escaped, but never inside code. */
const SELF_LINKING = /:\/\/|www\.|@\w|#\d|\bGH-\d/i;
const MARKUP = /[\\`*[\]<>&~$]|(?<![a-z\d])_|_(?![a-z\d])/gi;

function wordsOf(prose: string): string[] {
  return prose.split(/( +)/).map((word) => (SELF_LINKING.test(word) ? codeSpan(word) : word.replace(MARKUP, "\\$&")));
}
