// Advice that can change rows or drop history names its proof, as a step of the catalog does.
import { existsSync } from "node:fs";
import { parseAst } from "rolldown/parseAst";
import { expect, test } from "vitest";
import { PROOF_COMMENT, proofsOfRules, sourcesWithAdvice } from "../../../fixtures/lab/remedies/cases.js";

/** A verb that opens a sentence or a clause is an order. Elsewhere the same verb mostly describes what Hudi did. */
const ORDER = String.raw`(?:^\s*|[.;,] |\b(?:and|or|then|a person|person can) )`;
const RISKY_ORDERS = [
  String.raw`(?:roll (?:\w+ )?back|restore|rebuild|unschedule|downgrade|release|overwrite|rewind|reset|repair) (?:the|it|them|that|a|to)\b`,
  String.raw`(?:delete|drop|remove|undo|move|copy|bring) (?:the|its|those|these) (?:\w+ )?(?:files?|index|instant|plan|savepoints?|backup|partitions?|checkpoint)\b`,
  String.raw`(?:write|run|load|ingest) [^.,]{0,30}(?:batch|batches|versions|rows|it)\b[^.,]{0,20} again`,
  "(?:use|move to|switch to|upsert with|write with|start the job once with) [^.,]{0,25}(?:index|upsert)",
  String.raw`(?:run the plan|retain less|turn the cleaner on|have the writer clean|cast|convert|save with)\b`,
];
const RISKY_TOOLS = /hudi-cli|unschedule|--checkpoint\b|as\.of\.instant|delete_savepoint|cast\(null|safe-deletion/;
const RISKY_ADVICE = new RegExp(`${ORDER}(?:${RISKY_ORDERS.join("|")})|${RISKY_TOOLS.source}`, "i");

/** These fields say what was found, or what a rule is for. */
const DESCRIBES = new Set(["about", "why", "title", "detail"]);

/** The text of a string, a template or a sum of them, with `x` for each part that is filled in. */
function textOf(node) {
  if (node.type === "Literal") return typeof node.value === "string" ? node.value : null;
  if (node.type === "TemplateLiteral") return node.quasis.map(({ value }) => value.cooked).join("x");
  return node.operator === "+" ? `${textOf(node.left) ?? "x"}${textOf(node.right) ?? "x"}` : null;
}

/** The lines with a `loss` or with risky advice that is in no property or statement with a proof above it. */
function linesWithoutProof(source) {
  const lines = source.split("\n");
  const lineOf = (node) => source.slice(0, node.start).split("\n").length;
  const search = (node) => {
    if (node === null || typeof node !== "object") return [];
    const field = node.type === "Property" ? node.key.name : null;
    if (DESCRIBES.has(field)) return [];
    const isRisky = field === "loss" ? textOf(node.value) !== null : RISKY_ADVICE.test(textOf(node) ?? "");
    const found = isRisky ? [lineOf(node)] : Object.values(node).flatMap(search);
    return found.length > 0 && node.type && PROOF_COMMENT.test(lines[lineOf(node) - 2] ?? "") ? [] : found;
  };
  return search(parseAst(source, { lang: "ts" }));
}

test("advice that can lose something names its proof", () => {
  const unproven = sourcesWithAdvice().flatMap(([path, source]) =>
    linesWithoutProof(source).map((line) => `${path}:${line}`),
  );
  expect(unproven).toEqual([]);
});

// test/catalog/steps.test.ts holds each proof that is a scenario to the lab's outcomes.
test("a proof that is a path names a test that exists", () => {
  expect(proofsOfRules().filter((proof) => proof.includes("/") && !existsSync(proof))).toEqual([]);
});

test.each([
  'action: "To give it up, run `compaction " + "unschedule`."',
  'action: "Stop the job, and restore the table."',
  'action: "If it failed, write the batch again."',
  'loss: "Rows."',
])("%s passes only below a proof", (property) => {
  expect(linesWithoutProof(`const finding = {\n${property} };`)).toEqual([2]);
  expect(linesWithoutProof(`const finding = {\n// Proof: restore\n${property} };`)).toEqual([]);
});
