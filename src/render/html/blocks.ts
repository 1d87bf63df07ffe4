import type { Finding } from "../../core/finding.js";
import { findingRows, gainText } from "../findings.js";
import {
  type Bar,
  type Block,
  type Cell,
  isBar,
  plain,
  spansOf,
  splitAtBackticks,
  type TableColumn,
  type Text,
} from "../view.js";
import { type Content, html, type Markup } from "./markup.js";

/** Gives a finding its anchor, and tells whether a chart shows its evidence. */
export type FindingPlace = (finding: Finding) => { index: number; onChart: boolean };

export function textHtml(text: Text): Content {
  return spansOf(text).map((span) => {
    const pieces = splitAtBackticks(typeof span === "string" ? span : span.text);
    const content = pieces.map((piece) => (piece.code ? html`<code>${piece.text}</code>` : piece.text));
    return typeof span === "string" ? content : html`<span class="${span.tone}">${content}</span>`;
  });
}

export function blockHtml(block: Block, placeOf: FindingPlace): Content {
  switch (block.kind) {
    case "heading":
      return html`<h2>${textHtml(block.text)}</h2>`;
    case "paragraph":
      return html`<p>${textHtml(block.text)}</p>`;
    case "facts":
      return factsHtml(block.rows);
    case "table":
      return tableHtml(block.columns, block.rows);
    case "list": {
      const items = block.items.map((lines) => html`<li>${lines.map((line) => html`<p>${textHtml(line)}</p>`)}</li>`);
      return block.ordered ? html`<ol class="steps">${items}</ol>` : html`<ul>${items}</ul>`;
    }
    case "code":
      return html`<pre>${block.text}</pre>`;
    case "findings":
      return block.findings.map((finding) => findingHtml(finding, placeOf));
  }
}

export function factsHtml(rows: [string, Text][]): Markup {
  return html`<dl>${rows.map(([label, value]) => html`<dt>${label}</dt><dd>${textHtml(value)}</dd>`)}</dl>`;
}

/** A time or a name reads badly when it is broken. A wide table scrolls instead, and on a narrow screen its rows wrap. */
const SHORT_CELL = 28;

export function tableHtml(columns: TableColumn[], rows: Cell[][]): Markup {
  const cellHtml = (cell: Cell = "", { align, title }: TableColumn): Markup =>
    isBar(cell)
      ? html`<td class="track">${barHtml(cell)}</td>`
      : html`<td class="${align ?? (plain(cell).length <= SHORT_CELL && "short")}"${title && html` data-title="${title}"`}>${textHtml(cell)}</td>`;
  const titles = columns.map(({ title, align }) =>
    title ? html`<th class="${align}">${title}</th>` : html`<td></td>`,
  );
  return html`<div class="table" tabindex="0"><table>
    ${columns.some(({ title }) => title) && html`<thead><tr>${titles}</tr></thead>`}
    <tbody>${rows.map((row) => html`<tr>${columns.map((column, index) => cellHtml(row[index], column))}</tr>`)}</tbody>
  </table></div>`;
}

const BAR_STEPS = 1000;

function barHtml({ bar, phase }: Bar): Markup {
  const boxes = new Set<string>();
  let last = { left: Number.NaN, right: Number.NaN };
  for (const [from, to] of bar) {
    const left = Math.floor(from * BAR_STEPS);
    const right = Math.ceil(to * BAR_STEPS);
    // In a long run, a thousand spans in a row can give the same box.
    if (left === last.left && right === last.right) continue;
    last = { left, right };
    boxes.add(`M${left} 0H${right}V1H${left}z`);
  }
  const path = [...boxes].join("");
  return html`<svg viewBox="0 0 ${BAR_STEPS} 1" preserveAspectRatio="none" aria-hidden="true"><path class="is-${phase ?? "plain"}" d="${path}"/></svg>`;
}

function findingHtml(finding: Finding, placeOf: FindingPlace): Markup {
  const { index, onChart } = placeOf(finding);
  return html`<article class="finding ${finding.severity}" id="finding-${index}">
    <p class="tags">${findingTags(finding)}<code>${finding.id}</code></p>
    <p class="strong">${textHtml(finding.title)}</p>
    ${finding.detail && html`<p>${textHtml(finding.detail)}</p>`}
    ${factsHtml(findingRows(finding))}
    ${onChart && showButton(index)}
  </article>`;
}

export function findingTags(finding: Finding): Markup {
  const gain = gainText(finding)?.slice(0, -1);
  return html`<span class="tag ${finding.severity}">${gain ?? finding.severity}</span>`;
}

export function showButton(index: number): Markup {
  return html`<button class="scripted" type="button" data-finding="${index}">Show on timeline</button>`;
}
