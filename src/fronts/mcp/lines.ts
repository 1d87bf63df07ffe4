// Renders a view as plain lines of a bounded total length, for an agent, which pays for each word and needs no layout.
import { present, sum } from "../../core/collections.js";
import { number, truncate } from "../../core/format.js";
import { findingLines } from "../../render/findings.js";
import { type Block, type Cell, isBar, plain, type Text } from "../../render/view.js";

/**
 * This is far longer than any sentence of ours, so only quoted evidence is ever cut, and never a step or its warning.
 */
const LONGEST_TEXT = 1500;
/** Limits on the items of each block. They are tried in turn until the whole answer fits. */
const ITEM_LIMITS = [200, 100, 50, 30, 20, 12, 8, 5, 3];

/** A block's lines that always show, and its items, which are left out from the end. */
interface Part {
  head: string[];
  items: string[];
  total: number;
}

export function blocksAsLines(blocks: Block[], budget: number): string[] {
  const parts = blocks.slice(0, ITEM_LIMITS[0]).map((block) => blockToPart(block, ITEM_LIMITS[0]));
  let lines: string[] = [];
  for (const most of ITEM_LIMITS) {
    lines = parts.flatMap(({ head, items, total }) => [...head, ...items.slice(0, most), ...omitted(total - most)]);
    if (parts.length === blocks.length && sum(lines, (line) => line.length) <= budget) return lines;
  }
  let length = 0;
  const first = lines.filter((line) => {
    length += line.length;
    return length <= budget;
  });
  return [...first, "(The rest is left out. Narrow the call, or ask for a detail.)"];
}

const omitted = (items: number): string[] =>
  items > 0 ? [`(${number(items)} more are left out. Narrow the call, or ask for a detail.)`] : [];

function blockToPart(block: Block, most?: number): Part {
  const listed = <T>(items: T[], line: (item: T, at: number) => string, head: string[] = []): Part => ({
    head,
    items: items.slice(0, most).map(line),
    total: items.length,
  });
  switch (block.kind) {
    case "heading":
      return listed([], String, [`# ${textOf(block.text)}`]);
    case "paragraph":
      return listed([], String, [textOf(block.text)]);
    case "facts":
      return listed(block.rows, ([label, value]) => [label, textOf(value)].filter(present).join(": "));
    case "table": {
      const shown = block.columns.map((_, at) => !block.rows.some((row) => isBar(row[at] ?? "")));
      const rowText = (row: Cell[]): string =>
        row.flatMap((cell, at) => (shown[at] && !isBar(cell) ? textOf(cell) : [])).join(" | ");
      const titles = block.columns.map(({ title }) => title);
      return listed(block.rows, rowText, titles.some(present) ? [rowText(titles)] : []);
    }
    case "list":
      return listed(block.items, (item, at) => itemText(block.ordered ? `${at + 1}.` : "-", item));
    case "code":
      return listed(block.text.split("\n"), textOf);
    case "findings":
      return listed(block.findings, (finding) => itemText(`- ${finding.severity}:`, findingLines(finding)));
  }
}

const textOf = (text: Text): string => truncate(plain(text).trim(), LONGEST_TEXT);
const itemText = (marker: string, lines: Text[]): string => `${marker} ${lines.map(textOf).filter(present).join("\n")}`;
