import { findingLines } from "../findings.js";
import { type Block, plain, type Text, toned, type View } from "../view.js";
import { paint, type Terminal, widthOf, wrap } from "./paint.js";
import { tableText } from "./table.js";

const INDENT = "  ";
/** Prose is hard to read in longer lines. */
const WIDEST_PROSE = 120;

export function renderTerminal({ title, verdict, answer, blocks }: View, terminal: Terminal): string {
  let text = hanging("", toned("strong", title), terminal);
  if (verdict) text += `\n${hanging("", verdict, terminal)}`;
  if (answer?.rows.length) text += `\n${factsText(answer.rows, terminal)}`;
  blocks.forEach((block, index) => {
    const drawn = blockText(block, terminal);
    if (drawn) text += (blocks[index - 1]?.kind === "heading" ? "\n" : "\n\n") + drawn;
  });
  return `${text
    .split("\n")
    .map((line) => line.trimEnd())
    .join("\n")}\n`;
}

function blockText(block: Block, terminal: Terminal): string {
  switch (block.kind) {
    case "heading":
      return hanging("", typeof block.text === "string" ? toned("strong", block.text) : block.text, terminal);
    case "paragraph":
      return hanging("", block.text, terminal);
    case "facts":
      return factsText(block.rows, terminal);
    case "table":
      return indented(tableText(block.columns, block.rows, { ...terminal, width: terminal.width - INDENT.length }));
    case "list":
      return listText(block.items, block.ordered, terminal);
    case "code":
      return indented(paint(block.text, terminal));
    case "findings":
      return listText(block.findings.map(findingLines), true, terminal, "\n\n");
  }
}

const indented = (text: string): string => text && INDENT + text.replaceAll("\n", `\n${INDENT}`);

/** Wraps text behind a lead, with its later lines set under its first. */
function hanging(lead: string, text: Text, terminal: Terminal): string {
  const margin = widthOf(lead);
  const wrapped = wrap(paint(text, terminal), Math.min(terminal.width, WIDEST_PROSE) - margin);
  return lead + wrapped.replaceAll("\n", `\n${" ".repeat(margin)}`);
}

function factsText(rows: [string, Text][], terminal: Terminal): string {
  const width = rows.reduce((widest, [label]) => Math.max(widest, label.length), 0);
  const lead = (label: string): string => `${INDENT}${paint(toned("dim", label.padEnd(width)), terminal)}  `;
  return rows.map(([label, value]) => hanging(lead(label), value, terminal)).join("\n");
}

function listText(items: Text[][], ordered: boolean, terminal: Terminal, between = "\n"): string {
  const width = ordered ? String(items.length).length + 1 : 1;
  const itemText = (lines: Text[], index: number): string => {
    const marker = `${INDENT}${(ordered ? `${index + 1}.` : "-").padStart(width)} `;
    const filled = lines.filter((line) => plain(line) !== "");
    return filled.map((line, at) => hanging(at === 0 ? marker : " ".repeat(marker.length), line, terminal)).join("\n");
  };
  return items.map(itemText).join(between);
}
