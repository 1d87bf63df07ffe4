import Table from "cli-table3";
import { sum } from "../../core/collections.js";
import { type Bar, type Cell, isBar, type TableColumn, toned } from "../view.js";
import { paint, paintBar, type Terminal, widthOf, wrap } from "./paint.js";

const GAP = "  ";
const BAR_WIDTH = { least: 12, most: 60 };
/** The library's layout takes time in the square of a table's rows. */
const ROWS_AT_ONCE = 50;

const LINES = ["top", "bottom", "left", "right", "mid"].flatMap((side) =>
  ["", "-mid", "-left", "-right"].map((corner) => [side + corner, ""]),
);
const BORDERLESS = {
  chars: { ...Object.fromEntries(LINES), middle: GAP },
  style: { "padding-left": 0, "padding-right": 0, head: [], border: [] },
};

export function tableText(columns: TableColumn[], body: Cell[][], terminal: Terminal): string {
  const head = columns.some(({ title }) => title) ? [columns.map(({ title }) => toned("dim", title))] : [];
  const rows = [...head, ...body].map((row) =>
    columns.map((_, index) => row[index] ?? "").map((cell) => (isBar(cell) ? cell : paint(cell, terminal))),
  );
  const colWidths = fit(
    columns.map((_, index) => rows.map((row) => row[index] ?? "")),
    terminal.width - GAP.length * (columns.length - 1),
  );
  const lines = rows.flatMap((row) => linesOf(row, colWidths, terminal));
  const colAligns = columns.map(({ align }) => align ?? "left");
  const pages: string[] = [];
  for (let from = 0; from < lines.length; from += ROWS_AT_ONCE) {
    const table = new Table({ ...BORDERLESS, colWidths, colAligns });
    table.push(...lines.slice(from, from + ROWS_AT_ONCE));
    pages.push(table.toString());
  }
  return pages.join("\n");
}

/** A row for each line of the wrapped cells: the library takes time in the cube of a cell that has several. */
function linesOf(row: (string | Bar)[], widths: number[], terminal: Terminal): string[][] {
  const cells = widths.map((width, index) => {
    const cell = row[index] ?? "";
    return (isBar(cell) ? paintBar(cell, width, terminal) : wrap(cell, width, true)).split("\n");
  });
  const length = Math.max(...cells.map((lines) => lines.length));
  return Array.from({ length }, (_, line) => cells.map((lines) => lines[line] ?? ""));
}

/** Bars take what the text leaves. Where the text itself is too wide, its widest columns give way, and wrap. */
function fit(columns: Cell[][], available: number): number[] {
  const hasBar = columns.map((cells) => cells.some(isBar));
  const wanted = columns.map((cells, index) =>
    cells.reduce(
      (widest: number, cell) => Math.max(widest, typeof cell === "string" ? widthOf(cell) : 0),
      hasBar[index] ? Math.max(BAR_WIDTH.least, Math.floor(available / 5)) : 1,
    ),
  );
  const spare = available - sum(wanted, (width) => width);
  if (spare >= 0) {
    const each = Math.floor(spare / hasBar.filter(Boolean).length);
    return wanted.map((width, index) =>
      hasBar[index] ? Math.max(width, Math.min(width + each, BAR_WIDTH.most)) : width,
    );
  }
  let cap = available;
  while (cap > 2 && sum(wanted, (width) => Math.min(width, cap)) > available) cap--;
  return wanted.map((width) => Math.min(width, Math.max(cap, 2)));
}
