import { join } from "node:path";
import { diagnose } from "../../../src/api/diagnose.js";
import { renderTerminal } from "../../../src/render/terminal/render.js";
import { view } from "../../../src/render/views/diagnose.js";
import { scratch } from "../../support/scratch.js";

/** Diagnoses texts, given by file name or as one trace, with any paths beside them. */
export function diagnoseTexts(texts, { paths = [], ...options } = {}) {
  const files = typeof texts === "string" ? { "trace.txt": texts } : texts;
  const dir = scratch(files);
  return diagnose([...Object.keys(files).map((name) => join(dir, name)), ...paths], options);
}

export const shown = (report, width = 120) => renderTerminal(view(report), { width, colour: false });

/** A trace from exception lines, and from frames written as `@package.Class.method`. */
export const trace = (...lines) =>
  `${lines.map((line) => (line.startsWith("@") ? `\tat ${line.slice(1)}(Source.java:1)` : line)).join("\n")}\n`;

export const properties = (settings) =>
  Object.entries(settings)
    .map(([key, value]) => `${key}=${value}\n`)
    .join("");

export const reasonsOf = (report) => report.attribution.reasons.map(({ text }) => text).join(" ");
