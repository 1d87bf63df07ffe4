import { scaleLinear } from "d3-scale";
import { type Selection, select } from "d3-selection";
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomIdentity } from "d3-zoom";
import { maxBy, minBy } from "../../../core/collections.js";
import type { Interval, Millis } from "../../../core/units.js";
import { drawChart } from "../chart/draw.js";
import type { ChartMark } from "../chart/model.js";
import type { Figure } from "../payload.js";
import { detailsHtml, tipOf } from "./details.js";
import { letVerticalSwipesScroll } from "./touch.js";

/** The shortest stretch of time that the chart can be zoomed to. */
const CLOSEST: Millis = 50;
/** How far from a thin mark the pointer may be. */
const REACH_PIXELS = 6;
/** A hand moves a little while it clicks. Only a longer move is a drag. */
const SLIP_PIXELS = 5;
/** With less room than this below the chart, the details of a clicked mark are scrolled into view. */
const DETAILS_PIXELS = 120;

const isInView = (mark: Interval, view: Interval): boolean => mark.end >= view.start && mark.start <= view.end;
const visiblePart = (mark: Interval, view: Interval): Interval => ({
  start: Math.max(mark.start, view.start),
  end: Math.min(mark.end, view.end),
});

/**
 * Makes one drawn chart answer to the mouse, touch and the keyboard.
 *
 * Each zoom replaces the drawing, and a browser stops reporting a touch whose element is gone. So the style sheet lets pointer
 * events pass through the drawing to the chart's own element, and the mark under the pointer is found by its position.
 */
export class InteractiveChart {
  readonly #chart: Selection<HTMLElement, unknown, null, undefined>;
  readonly #details: Selection<HTMLElement, unknown, null, undefined>;
  readonly #tip = select(document.body).append("div").attr("class", "tip").property("hidden", true);
  readonly #zoom = zoom<HTMLElement, unknown>();
  /** What the arrow keys step through. */
  readonly #steps: ChartMark[];
  #transform = zoomIdentity;
  #width = 1;
  #lit: Set<ChartMark> | undefined;
  #selected: ChartMark | undefined;
  #frame = 0;

  constructor(
    readonly element: HTMLElement,
    readonly figure: Figure,
  ) {
    const { start, end, lanes } = figure.chart;
    this.#steps = lanes
      .flatMap(({ rows }) => rows.flatMap(({ shape, marks }) => (shape === "thin" ? [] : marks)))
      .sort((a, b) => a.start - b.start);
    this.#details = select(element).select(".details");
    this.#zoom
      .scaleExtent([1, Math.max(1, (end - start) / CLOSEST)])
      .clickDistance(SLIP_PIXELS)
      // The wheel alone scrolls the page. A pinch on a touchpad arrives as the wheel with Ctrl.
      .filter((event: MouseEvent) => (event.type === "wheel" ? event.ctrlKey || event.metaKey : !event.button))
      .wheelDelta(
        ({ deltaY, deltaMode }: WheelEvent) => -Math.max(-50, Math.min(50, deltaY * (deltaMode ? 16 : 1))) / 80,
      )
      .on("zoom", (event: D3ZoomEvent<HTMLElement, unknown>) => this.#zoomed(event.transform));
    this.#chart = select(element)
      .select<HTMLElement>(".chart")
      .attr("tabindex", 0)
      .attr("role", "application")
      .call(this.#zoom)
      .on("click", (event: MouseEvent) => this.#clicked(event))
      .on("pointermove", (event: PointerEvent) => this.#hover(event))
      .on("pointerleave", () => this.#tip.property("hidden", true))
      .on("keydown", (event: KeyboardEvent) => this.#pressed(event));
    letVerticalSwipesScroll(this.#chart.node() as HTMLElement);
    for (const button of element.querySelectorAll<HTMLElement>("[data-action]")) {
      button.addEventListener("click", () => this.#act(button.dataset.action));
    }
    this.#measure();
    new ResizeObserver(() => this.#measure()).observe(element);
  }

  /** Brings a finding's marks forward, and opens the longest. */
  show(marks: ChartMark[]): void {
    this.#lit = marks.length > 0 ? new Set(marks) : undefined;
    this.#select(maxBy(marks, ({ start, end }) => end - start));
    const [first, last] = [minBy(marks, ({ start }) => start), maxBy(marks, ({ end }) => end)];
    if (!first || !last) return;
    this.#centreOn({ start: first.start, end: last.end }, 2 * (last.end - first.start));
    this.element.scrollIntoView({ block: "start" });
    this.#chart.node()?.focus({ preventScroll: true });
  }

  #view(): Interval {
    const { start, end } = this.figure.chart;
    const [from = start, to = end] = this.#transform.rescaleX(scaleLinear([start, end], [0, this.#width])).domain();
    return { start: from, end: to };
  }

  #measure(): void {
    const width = this.#chart.node()?.clientWidth || 1;
    if (width === this.#width) return;
    const view = this.#view();
    this.#width = width;
    this.#zoom.translateExtent([
      [0, -Infinity],
      [width, Infinity],
    ]);
    this.#centreOn(view, view.end - view.start);
  }

  #centreOn(interval: Interval, span: Millis): void {
    const { start, end } = this.figure.chart;
    const whole = end - start || 1;
    const shown = Math.min(whole, Math.max(span, CLOSEST));
    const left = Math.max(0, Math.min(whole - shown, (interval.start + interval.end - shown) / 2 - start));
    this.#chart.call(
      this.#zoom.transform,
      zoomIdentity.scale(whole / shown).translate((-left / whole) * this.#width, 0),
    );
  }

  #zoomed(transform: ZoomTransform): void {
    this.#transform = transform;
    this.#redraw();
  }

  #redraw(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => {
      const view = { ...this.#view(), width: this.#width, lit: this.#lit, selected: this.#selected };
      this.#chart.html(drawChart(this.figure.chart, view).source);
    });
  }

  #markAt({ clientX, clientY }: MouseEvent): ChartMark | undefined {
    const drawn = [...this.element.querySelectorAll<SVGElement>("[data-row]")].find((row) => {
      const { top, bottom } = row.getBoundingClientRect();
      return clientY >= top - 1 && clientY <= bottom + 1;
    });
    if (!drawn) return undefined;
    const [lane = 0, row = 0] = (drawn.dataset.row ?? "").split(" ").map(Number);
    const view = this.#view();
    const pixelMs = (view.end - view.start) / this.#width;
    const time = view.start + (clientX - drawn.getBoundingClientRect().left) * pixelMs;
    const distance = ({ start, end }: ChartMark): number => Math.max(0, start - time, time - end);
    const nearest = minBy(this.figure.chart.lanes[lane]?.rows[row]?.marks ?? [], distance);
    return nearest && distance(nearest) <= REACH_PIXELS * pixelMs ? nearest : undefined;
  }

  #hover(event: PointerEvent): void {
    const mark = event.pointerType === "touch" ? undefined : this.#markAt(event);
    this.#chart.style("cursor", mark ? "pointer" : "");
    this.#tip.property("hidden", !mark);
    if (!mark) return;
    const toTheLeft = event.clientX > innerWidth / 2;
    this.#tip
      .text(tipOf(mark, this.figure))
      .style("top", `${event.clientY + 18}px`)
      .style("left", toTheLeft ? "auto" : `${event.clientX}px`)
      .style("right", toTheLeft ? `${innerWidth - event.clientX}px` : "auto");
  }

  #clicked(event: MouseEvent): void {
    this.#chart.node()?.focus({ preventScroll: true });
    const mark = this.#markAt(event);
    if (!mark || !this.#lit?.has(mark)) this.#lit = undefined;
    this.#select(mark);
    const details = this.#details.node() as HTMLElement;
    const isHidden = details.getBoundingClientRect().top > innerHeight - DETAILS_PIXELS;
    if (mark && isHidden) details.scrollIntoView({ block: "nearest" });
  }

  #select(mark: ChartMark | undefined): void {
    this.#selected = mark;
    this.#details.html(mark ? detailsHtml(mark, this.figure).source : "");
    this.#redraw();
  }

  #pressed(event: KeyboardEvent): void {
    const arrow = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const action = { "+": "in", "=": "in", "-": "out", "0": "reset", Escape: "reset" }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow ?? action)) return;
    event.preventDefault();
    if (!arrow) this.#act(action);
    else if (event.shiftKey)
      this.#chart.call(this.#zoom.translateBy, (-arrow * this.#width) / 4 / this.#transform.k, 0);
    else this.#step(arrow);
  }

  #step(direction: number): void {
    const view = this.#view();
    const mark = this.#selected
      ? this.#neighbour(this.#selected, direction)
      : this.#steps.find(({ end }) => end >= view.start);
    if (!mark) return;
    this.#select(mark);
    if (!isInView(mark, view)) this.#centreOn(mark, view.end - view.start);
  }

  /** From an operation or a batch, the right arrow leads to its first stage, and the left one to the stage before it. */
  #neighbour(from: ChartMark, direction: number): ChartMark | undefined {
    const at = this.#steps.indexOf(from);
    if (at >= 0) return this.#steps[at + direction];
    const lane = this.figure.chart.lanes.find(({ rows }) => rows.some(({ marks }) => marks.includes(from)));
    const inLane = new Set(lane?.rows.flatMap(({ marks }) => marks));
    return direction > 0
      ? this.#steps.find((mark) => inLane.has(mark) && mark.start >= from.start)
      : this.#steps.findLast((mark) => inLane.has(mark) && mark.start < from.start);
  }

  #act(action: string | undefined): void {
    const view = this.#view();
    if (action === "reset") {
      this.show([]);
      this.#centreOn(view, Infinity);
    } else {
      const centre = this.#selected && isInView(this.#selected, view) ? visiblePart(this.#selected, view) : view;
      this.#centreOn(centre, (view.end - view.start) * (action === "in" ? 0.5 : 2));
    }
  }
}
