import { stripVTControlCharacters } from "node:util";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { renderMarkdown } from "../../src/render/markdown.js";
import { printableJson } from "../../src/render/printable.js";
import { renderTerminal } from "../../src/render/terminal/render.js";

const viewOf = (text) => ({
  title: text,
  verdict: { text, tone: "bad" },
  blocks: [
    { kind: "heading", text },
    { kind: "paragraph", text },
    { kind: "facts", rows: [["Table", text]] },
    {
      kind: "table",
      columns: [{ title: "Phase" }, { title: "" }, { title: "Time", align: "right" }],
      rows: [[text, { bar: [[0.5, 1]], phase: "write" }, "48s"]],
    },
    { kind: "list", ordered: false, items: [[text, text]] },
    { kind: "findings", findings: [{ id: "skew", severity: "warning", title: text, evidence: [], gainMs: 9000 }] },
  ],
});

test("the terminal lays out every kind of block", () => {
  expect(renderTerminal(viewOf("write"), { width: 40, colour: false })).toBe(`write
write

write
write

  Table  write

  Phase                             Time
  write              ▌████████████   48s

  - write
    write

  1. write Up to 9.0s to gain. [skew]
`);
});

test.each([40, 80, 200])("the terminal fits %i columns, and colour changes no text", (width) => {
  const view = viewOf("many words, some of them 日本語, ".repeat(9).trim());
  const plain = renderTerminal(view, { width, colour: false });
  expect(Math.max(...plain.split("\n").map((line) => stringWidth(line)))).toBeLessThanOrEqual(width);
  expect(stripVTControlCharacters(renderTerminal(view, { width, colour: true }))).toBe(plain);
});

test("control characters from the evidence reach no output", () => {
  const view = viewOf("a\x1b]0;title\x07\x1b[2J\x9b31m\r\u202eb");
  const outputs = [renderTerminal(view, { width: 80, colour: false }), renderMarkdown(view), printableJson(view)];
  for (const output of outputs) expect(output).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
});

test.each([
  ["<img src=x> [a](b) *c* a_b", "\\<img src=x\\> \\[a\\](b) \\*c\\* a_b"],
  ["# title\n- item", "\\# title - item"],
  ["ask @someone about #12 at http://host/x", "ask `@someone` about `#12` at `http://host/x`"],
  ["set `hoodie.a_*` or ` this", "set `hoodie.a_*` or \\` this"],
  ["see gh-12", "see `gh-12`"],
  ["`a`@b<i>", "`a` `@b<i>`"],
])("Markdown keeps %j as text", (text, expected) => {
  expect(renderMarkdown({ title: "t", blocks: [{ kind: "paragraph", text }] })).toBe(`## t\n\n${expected}\n`);
});

test("Markdown's fence is longer than any in the code", () => {
  expect(renderMarkdown({ title: "t", blocks: [{ kind: "code", text: "```" }] })).toContain("````text\n```\n````");
});

test("Markdown takes a line of a million words", () => {
  const text = "word ".repeat(1e6);
  expect(renderMarkdown({ title: "t", blocks: [{ kind: "paragraph", text }] })).toHaveLength(text.length + 7);
});

test("the terminal cuts a line of a megabyte short", () => {
  expect(renderTerminal(viewOf("x".repeat(1 << 20)), { width: 80, colour: false }).length).toBeLessThan(60_000);
});
