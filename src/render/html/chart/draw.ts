import { scaleLinear, scaleUtc } from "d3-scale";
import { maxBy } from "../../../core/collections.js";
import { duration, number } from "../../../core/format.js";
import { DAY, type Interval, MINUTE, SECOND } from "../../../core/units.js";
import { type Content, html, length, type Markup } from "../markup.js";
import { type Chart, type ChartMark, type Row, STEP } from "./model.js";

/** What part of a chart is drawn, and how. Positions are percentages, so `width` only decides the level of detail. */
export interface Viewport extends Interval {
  width: number;
  /** The marks to bring forward. With none, all are drawn alike. */
  lit?: ReadonlySet<ChartMark>;
  selected?: ChartMark;
}

const PIXELS = { tick: 110, name: 140, letter: 6.5, thinnest: 1.5, pin: 10 };

const shareOf = (time: number, { start, end }: Interval): number => (time - start) / (end - start || 1);

export function drawChart(chart: Chart, view: Viewport): Markup {
  const ticks = ticksOf(chart, view);
  const lanes = chart.lanes.map(
    (lane, at) =>
      html`<div class="lane"><p>${lane.label}</p>${lane.rows.map((row, index) => drawRow(row, `${at} ${index}`, view))}</div>`,
  );
  return html`<svg class="grid">${ticks.map(({ x }) => html`<line x1="${x}" x2="${x}" y2="100%"/>`)}</svg>
    ${chart.focus && drawFocus(chart.focus, view)}
    <svg class="axis">${ticks.map(({ x, text }) => html`<text x="${x}" dx="4" y="12">${text}</text>`)}</svg>
    ${lanes}${chart.cores && drawCores(chart.cores, view)}`;
}

function drawFocus(focus: Interval, view: Viewport): Content {
  const [from, to] = [Math.max(0, shareOf(focus.start, view)), Math.min(1, shareOf(focus.end, view))];
  return to >= from && html`<div class="focus" style="left: ${length(from)}; width: ${length(to - from)}"></div>`;
}

function ticksOf(chart: Chart, view: Viewport): { x: string; text: string }[] {
  if (Array.isArray(chart.axis)) return namedTicks(chart.axis, view);
  const origin = chart.axis === "elapsed" ? chart.start : 0;
  const scale = scaleUtc([view.start - origin, view.end - origin], [0, 1]);
  const times = scale.ticks(Math.max(2, view.width / PIXELS.tick)).map(Number);
  const step = (times[1] ?? Infinity) - (times[0] ?? 0);
  const elapsed = (ms: number): string =>
    step < SECOND ? `${ms / SECOND}s` : ms === 0 ? "0" : preciseDuration(ms, step);
  const clock = (ms: number): string => {
    const [from, to] = step >= DAY ? [0, 10] : step >= MINUTE ? [5, 16] : [11, step < SECOND ? 23 : 19];
    return new Date(ms).toISOString().replace("T", " ").slice(from, to);
  };
  return times
    .filter((time) => scale(time) < 1 - PIXELS.tick / 2 / view.width)
    .map((time) => ({ x: length(scale(time)), text: chart.axis === "elapsed" ? elapsed(time) : clock(time) }));
}

function namedTicks(names: string[], view: Viewport): { x: string; text: string }[] {
  const stepPixels = (view.width * STEP) / (view.end - view.start);
  const every = Math.ceil(PIXELS.name / stepPixels);
  return names.flatMap((text, index) => {
    const share = shareOf(index * STEP, view);
    return index % every === 0 && share >= 0 && share < 1 ? [{ x: length(share), text }] : [];
  });
}

/** `duration` keeps two units, which would give neighbouring ticks of a long run the same text. */
function preciseDuration(ms: number, step: number): string {
  const text = duration(ms)
    .replace(".0s", "s")
    .replace(/ 0+[smh]$/, "");
  return step < MINUTE && ms >= 60 * MINUTE ? `${text} ${(ms % MINUTE) / SECOND}s` : text;
}

function drawRow(row: Row, place: string, view: Viewport): Markup {
  const visible = row.marks.filter(({ start, end }) => end >= view.start && start <= view.end);
  const [draw, pixels] = row.shape === "pins" ? [drawPin, PIXELS.pin] : [drawBar, PIXELS.thinnest];
  const marks = thinned(visible, view, pixels).map((mark) => draw(mark, view));
  return html`<svg class="row ${row.shape}" data-row="${place}">${marks}</svg>`;
}

/** Of the marks too thin to tell apart, each column of the screen keeps one: a lit one, or else the longest. */
function thinned(marks: ChartMark[], view: Viewport, pixels: number): ChartMark[] {
  const columnMs = ((view.end - view.start) / view.width) * pixels;
  const weight = (mark: ChartMark): number =>
    mark === view.selected || view.lit?.has(mark) ? Infinity : mark.end - mark.start;
  const wide: ChartMark[] = [];
  const columns = new Map<number, ChartMark>();
  for (const mark of marks) {
    const column = Math.floor((mark.start - view.start) / columnMs);
    const rival = columns.get(column);
    if (mark.end - mark.start >= columnMs) wide.push(mark);
    else if (!rival || weight(mark) > weight(rival)) columns.set(column, mark);
  }
  return [...columns.values(), ...wide];
}

function classOf(mark: ChartMark, { lit, selected }: Viewport): string {
  const emphasis = lit && (lit.has(mark) ? " lit" : " faded");
  return `is-${mark.fill}${emphasis ?? ""}${mark === selected ? " selected" : ""}`;
}

function drawBar(mark: ChartMark, view: Viewport): Content {
  const from = Math.max(0, shareOf(mark.start, view));
  const share = Math.max(Math.min(1, shareOf(mark.end, view)) - from, PIXELS.thinnest / view.width);
  const box = html`class="${classOf(mark, view)}${share * view.width > 8 && " wide"}" x="${length(from)}" width="${length(share)}" height="100%"`;
  const fits = mark.label && Math.min(mark.label.length, 12) * PIXELS.letter + 8 < share * view.width;
  if (!fits) return html`<rect ${box}/>`;
  return html`<svg ${box}><rect width="100%" height="100%"/><text x="5" y="50%">${mark.label}</text></svg>`;
}

function drawPin(mark: ChartMark, view: Viewport): Markup {
  const shape = mark.fill === "failed" ? "M-7 15L0 2L7 15z" : "M0 1L7 8L0 15L-7 8z";
  return html`<svg class="pin ${classOf(mark, view)}" x="${length(shareOf(mark.start, view))}"><path d="${shape}"/></svg>`;
}

function drawCores(cores: NonNullable<Chart["cores"]>, view: Viewport): Content {
  const most = maxBy(cores.available, (value) => value) ?? 0;
  if (most === 0) return null;
  const part = scaleLinear([cores.start, cores.end], [0, cores.busy.length]);
  const area = (values: number[]): string =>
    `M0 0${values.map((value, index) => `V${-Number(value.toFixed(2))}H${index + 1}`).join("")}V0z`;
  return html`<div class="lane"><p>Busy cores, of up to ${number(most)} available</p>
    <svg class="cores" viewBox="${part(view.start)} ${-most} ${part(view.end) - part(view.start)} ${most}" preserveAspectRatio="none">
      <path class="is-available" d="${area(cores.available)}"/><path class="is-busy" d="${area(cores.busy)}"/>
    </svg></div>`;
}
