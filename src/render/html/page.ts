import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { unique } from "../../core/collections.js";
import { builtFile, productVersion } from "../../core/data.js";
import type { Finding } from "../../core/finding.js";
import { PHASES } from "../../core/phase.js";
import type { Report } from "../../core/report.js";
import { PHASE_COLOURS } from "../palette.js";
import type { View } from "../view.js";
import { barsHtml } from "./bars.js";
import { blockHtml, type FindingPlace, factsHtml, findingTags, showButton, textHtml } from "./blocks.js";
import { drawChart } from "./chart/draw.js";
import type { Chart } from "./chart/model.js";
import { marksOf } from "./evidence.js";
import { chooseFigures } from "./figures.js";
import { type Fill, legendHtml } from "./legend.js";
import { type Content, html, Markup } from "./markup.js";
import { type Figure, type Payload, toColumns } from "./payload.js";

/** The width for which the chart is drawn when no script measures the screen. */
const ASSUMED_WIDTH = 900;
const TOP_FINDINGS = 3;

/** One page that needs no other file and may make no request. */
export function renderHtml(report: Report, view: View): string {
  const { timeline, bars = [] } = chooseFigures(report, view.focus);
  const { answer } = view;
  const listed = view.blocks.flatMap((block) => (block.kind === "findings" ? block.findings : []));
  const findings = answer?.finding ? [answer.finding, ...listed] : listed;
  const shown = findings.map(({ evidence }) => timeline && marksOf(evidence, timeline).length > 0);
  const placeOf: FindingPlace = (finding) => ({
    index: findings.indexOf(finding),
    onChart: shown[findings.indexOf(finding)] ?? false,
  });
  const [name = "", ...particulars] = view.title.split("  ");
  const script = timeline ? readFileSync(builtFile("page.js"), "utf8") : "";
  const policy = `default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`;
  // Packing the data takes the most memory, so it comes before the rest of the page has left any garbage.
  const scripts =
    timeline && scriptsHtml({ figure: timeline, findings: findings.map(({ evidence }) => evidence) }, script);
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${view.title}</title>
<link rel="icon" href="data:,">
<style>${styles()}</style>
<main>
  <header class="${view.verdict?.tone}-verdict">
    <p class="product">hudi-rca ${report.kind.replace("-", " ")}</p>
    <h1>${textHtml(name)} <small>${textHtml(particulars.join(" · "))}</small></h1>
    ${view.verdict && html`<p class="verdict">${textHtml(view.verdict.text)}</p>`}
    ${answer && html`<div class="answer"${answer.finding && html` id="finding-0"`}>${factsHtml(answer.rows)}${answer.finding && shown[0] && showButton(0)}</div>`}
  </header>
  ${timeline && topFindings(listed, placeOf)}
  ${timeline && timelineHtml(timeline)}
  ${bars.map(barsHtml)}
  ${view.blocks.map((block) => blockHtml(block, placeOf))}
  ${report.warnings.length > 0 && html`<h2>Warnings</h2><ul>${report.warnings.map((warning) => html`<li>${warning}</li>`)}</ul>`}
  <p class="made-by">Made by hudi-rca ${productVersion()}. This page is complete in itself and makes no network request.</p>
</main>
${scripts}
</html>
`.source;
}

function styles(): Markup {
  const colours = PHASES.map(
    (phase) => `.is-${phase}{--fill:${PHASE_COLOURS[phase]};--ink:${inkOn(PHASE_COLOURS[phase])}}`,
  );
  return new Markup(readFileSync(builtFile("page.css"), "utf8") + colours.join(""));
}

/** Black or white, whichever has more contrast by WCAG's luminance. */
function inkOn(colour: string): string {
  const [red = 0, green = 0, blue = 0] = [...Buffer.from(colour.slice(1), "hex")].map((level) => (level / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 ? "#000" : "#fff";
}

function topFindings(findings: Finding[], placeOf: FindingPlace): Content {
  const items = findings.slice(0, TOP_FINDINGS).map((finding) => {
    const { index, onChart } = placeOf(finding);
    return html`<li>${findingTags(finding)}<a href="#finding-${index}">${textHtml(finding.title)}</a>${onChart && showButton(index)}</li>`;
  });
  return items.length > 0 && html`<ol class="top" aria-label="Top findings">${items}</ol>`;
}

function fillsIn({ lanes, cores, focus }: Chart): Fill[] {
  const ofMarks = lanes.flatMap(({ rows }) => rows.flatMap(({ marks }) => unique(marks.map(({ fill }) => fill))));
  const ofCores: Fill[] = cores?.available.some((value) => value > 0) ? ["busy", "available"] : [];
  return [...ofMarks, ...ofCores, ...(focus ? ["focus" as const] : [])];
}

function timelineHtml({ chart }: Figure): Markup {
  const button = (action: string, name: string, face: string): Markup =>
    html`<button type="button" data-action="${action}" aria-label="${name}">${face}</button>`;
  return html`<figure id="timeline">
    <figcaption>
      <h2>${chart.title}</h2>
      <span class="scripted dim" id="hint">Click for details, drag to pan, Ctrl and scroll to zoom. Keys: ← → + − 0</span>
      <span class="scripted">${button("out", "Zoom out", "−")}${button("in", "Zoom in", "+")}${button("reset", "Reset", "Reset")}</span>
    </figcaption>
    <div class="chart" role="img" aria-label="${chart.title}" aria-describedby="hint">${drawChart(chart, { start: chart.start, end: chart.end, width: ASSUMED_WIDTH })}</div>
    ${legendHtml(fillsIn(chart))}
    ${chart.note && html`<p class="dim">${textHtml(chart.note)}</p>`}
    <div class="details" aria-live="polite"></div>
  </figure>`;
}

/** The data is Base64, so no text from the evidence can end its element. */
function scriptsHtml(payload: Payload, script: string): Markup {
  const packed = gzipSync(JSON.stringify(payload, toColumns)).toString("base64");
  return html`<script type="application/octet-stream" id="payload">${new Markup(packed)}</script>
<script type="module">${new Markup(script)}</script>`;
}
