// Bar charts, which need no script. Names and figures are written out, because paper and touch screens have no hovering.

import { maxBy, sum } from "../../core/collections.js";
import { greatest, type List } from "../../core/lazy-list.js";
import { type Fill, legendHtml } from "./legend.js";
import { html, length, type Markup } from "./markup.js";

export interface StackedBar {
  name: string;
  parts: { fill: Fill; value: number }[];
  /** Written beside the bar in place of its total. */
  caption?: string;
  /** Whether it lies in the part of the run that the user asked about. */
  isInFocus?: boolean;
}

export interface BarChart {
  title: string;
  format(value: number): string;
  bars: List<StackedBar>;
}

/** Up to this many bars get a row each. More are drawn as columns, with rows for a few of them. */
const MOST_ROWS = 24;
const ROWS_BELOW_COLUMNS = 5;
/** More columns than this would be too thin to see. */
const MOST_COLUMNS = 240;

const totalOf = ({ parts }: StackedBar): number => sum(parts, ({ value }) => value);

/** What is kept of each bar. A month has 50,000, which are made when they are read. */
interface Outline {
  place: number;
  total: number;
  isInFocus: boolean;
}

export function barsHtml(chart: BarChart): Markup {
  const { title, bars } = chart;
  const fills = new Set<Fill>();
  const outlines = bars.map((bar, place): Outline => {
    for (const { fill } of bar.parts) fills.add(fill);
    if (bar.isInFocus) fills.add("focus");
    return { place, total: totalOf(bar), isInFocus: bar.isInFocus ?? false };
  });
  const largest = maxBy(outlines, ({ total }) => total)?.total || 1;
  return html`<figure>
    <figcaption><h2>${title}</h2></figcaption>
    ${bars.length <= MOST_ROWS ? rowsHtml([...bars], chart, largest) : manyBarsHtml(chart, outlines, largest)}
    ${legendHtml(fills)}
  </figure>`;
}

function rowsHtml(bars: StackedBar[], { format }: BarChart, largest: number): Markup {
  const rows = bars.map((bar) => {
    const parts = bar.parts.map(
      ({ fill, value }) =>
        html`<i class="is-${fill}" style="width: ${length(value / largest)}" title="${format(value)}"></i>`,
    );
    return html`<li class="${bar.isInFocus && "in-focus"}"><span>${bar.name}</span><span class="stack">${parts}</span><span>${bar.caption ?? format(totalOf(bar))}</span></li>`;
  });
  return html`<ul class="bars">${rows}</ul>`;
}

function manyBarsHtml(chart: BarChart, outlines: Outline[], largest: number): Markup {
  const { title, format, bars } = chart;
  const barAt = ({ place }: Outline): StackedBar => bars.at(place) as StackedBar;
  const barsPerColumn = Math.ceil(bars.length / MOST_COLUMNS);
  const groups = Array.from({ length: Math.ceil(bars.length / barsPerColumn) }, (_, index) =>
    outlines.slice(index * barsPerColumn, (index + 1) * barsPerColumn),
  );
  const columns = groups.map((group, index) => {
    const bar = barAt(maxBy(group, ({ total }) => total) as Outline);
    let below = 0;
    const parts = bar.parts.map(({ fill, value }) => {
      below += value;
      return html`<rect class="is-${fill}" x="8%" y="${length(1 - below / largest)}" width="84%" height="${length(value / largest)}"/>`;
    });
    const shade = group.some(({ isInFocus }) => isInFocus) && html`<rect class="is-focus" width="100%" height="100%"/>`;
    return html`<svg x="${length(index / groups.length)}" width="${length(1 / groups.length)}"><title>${bar.name}: ${format(totalOf(bar))}</title>${shade}${parts}</svg>`;
  });
  const inFocus = outlines.filter(({ isInFocus }) => isInFocus);
  const named = greatest(inFocus.length > 0 ? inFocus : outlines, ROWS_BELOW_COLUMNS, ({ total }) => total).sort(
    (a, b) => b.total - a.total,
  );
  return html`<p class="scale"><span>${format(largest)}</span>${barsPerColumn > 1 && html`<span>Each column is the tallest of ${barsPerColumn}.</span>`}</p>
    <svg class="columns" role="img" aria-label="${title}">${columns}</svg>
    <p class="scale"><span>${bars.at(0)?.name}</span><span>${bars.at(-1)?.name}</span></p>
    <p class="dim">${inFocus.length > 0 ? "The largest in the part that you asked for:" : "The largest:"}</p>
    ${rowsHtml(named.map(barAt), chart, largest)}`;
}
