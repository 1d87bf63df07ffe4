// Column charts, which need no script.
import { maxBy, sum } from "../../core/collections.js";
import type { Fill } from "./chart/model.js";
import { html, length, type Markup } from "./markup.js";

export interface StackedColumn {
  tip: string;
  parts: { fill: Fill | "plain"; value: number }[];
}

export interface ColumnChart {
  title: string;
  /** Words the height of the tallest column. */
  format(value: number): string;
  /** What the left and right ends stand for. */
  ends: [string, string];
  stacks: StackedColumn[];
}

/** More columns than this would be thinner than can be seen. */
const MOST_COLUMNS = 240;
const WIDEST_COLUMN = 0.08;

const heightOf = ({ parts }: StackedColumn): number => sum(parts, ({ value }) => value);

export function columnsHtml({ title, format, ends, stacks }: ColumnChart): Markup {
  const each = Math.ceil(stacks.length / MOST_COLUMNS);
  const shown = Array.from({ length: Math.ceil(stacks.length / each) }, (_, index) =>
    maxBy(stacks.slice(index * each, (index + 1) * each), heightOf),
  ).filter((stack) => stack !== undefined);
  const tallest = Math.max(...shown.map(heightOf)) || 1;
  const width = Math.min(0.84 / shown.length, WIDEST_COLUMN);
  const columns = shown.map((stack, index) => {
    let below = 0;
    const parts = stack.parts.map(({ fill, value }) => {
      below += value;
      return html`<rect class="is-${fill}" y="${length(1 - below / tallest)}" width="100%" height="${length(value / tallest)}"/>`;
    });
    return html`<svg x="${length((index + 0.5) / shown.length - width / 2)}" width="${length(width)}"><title>${stack.tip}</title>${parts}</svg>`;
  });
  return html`<figure>
    <figcaption><h2>${title}</h2>${each > 1 && html`<span class="dim">Each column is the tallest of ${each}.</span>`}</figcaption>
    <p class="scale">${format(tallest)}</p>
    <svg class="columns" role="img" aria-label="${title}">${columns}</svg>
    <p class="scale" style="padding: 0 ${length(0.5 / shown.length - width / 2)}">${ends.map((end) => html`<span>${end}</span>`)}</p>
  </figure>`;
}
