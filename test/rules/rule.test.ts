import { expect, test } from "vitest";
import { explain } from "../../src/api/explain.js";
import { tableCheckpoints } from "../../src/api/table-health.js";
import { RUN_TUNABLES } from "../../src/reports/phases/findings.js";
import { ALL_RULES, ruleNamed } from "../../src/rules/registry.js";
import { mergeResults, missingEvidence, runRules, withoutOverlap } from "../../src/rules/rule.js";
import { History } from "../support/history.js";

const finding = { severity: "warning", title: "Found.", evidence: [] };

test("a rule that throws, rejects or lacks its facts leaves the others running, in order", async () => {
  const rules = [
    { id: "slow", check: () => new Promise((resolve) => setTimeout(resolve, 5, finding)) },
    { id: "throws", check: () => JSON.parse("{") },
    { id: "rejects", check: () => Promise.reject(new Error("no")) },
    { id: "lacks", needs: ["table"], check: () => finding },
    { id: "unsure", check: () => missingEvidence("needs more") },
    { id: "tuned", thresholds: { most: { value: 1 } }, check: (_, { most }) => (most > 1 ? [] : finding) },
  ];
  const { findings, checked } = await runRules(rules, { table: null }, { "tuned.most": 2 });
  expect(findings).toEqual([{ id: "slow", ...finding }]);
  expect(checked.map(({ status }) => status).join(" ")).toBe(
    "found rule-error rule-error missing-evidence missing-evidence clear",
  );
});

test("every rule has an id of its own and a page, and covers only rules that exist", () => {
  const ids = ALL_RULES.map(({ id }) => id);
  expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);
  expect(explain("rules").matches.map(({ id }) => id)).toEqual(expect.arrayContaining([...ids, "process-lost"]));
  expect(ALL_RULES.flatMap(({ covers = [] }) => covers).filter((id) => !ruleNamed(id))).toEqual([]);
});

test("a finding is dropped only when the rule that covers it has found something", () => {
  const findings = [{ id: "insert-repeats-keys", ...finding }];
  const left = (status) =>
    withoutOverlap({ findings, checked: [{ id: "repeated-inserts", status }] }, ALL_RULES).findings;
  expect([left("found"), left("clear")]).toEqual([[], findings]);
});

test("among the rules of a run, tiny partitions cover the count of partitions", () => {
  const findings = ["partition-count", "tiny-partitions"].map((id) => ({ id, ...finding }));
  const checked = findings.map(({ id }) => ({ id, status: "found" }));
  expect(withoutOverlap({ findings, checked }, RUN_TUNABLES).findings).toEqual([findings[1]]);
});

test("a finding about one table covers none about another", () => {
  const on = (id, table) => ({ id, table, ...finding });
  const findings = [on("partition-count", "a"), on("partition-count", "b"), on("tiny-partitions", "a")];
  const checked = findings.map(({ id }) => ({ id, status: "found" }));
  expect(withoutOverlap({ findings, checked }, RUN_TUNABLES).findings).toEqual(findings.slice(1));
});

test.each([
  ["missing-evidence", "clear"],
  ["rule-error", "found"],
  ["found", "clear"],
  ["clear", "not-applicable"],
  ["missing-evidence", "not-applicable"],
])("over several tables, %s outranks %s", (higher, lower) => {
  const results = [lower, higher].map((status) => ({ findings: [], checked: [{ id: "rule", status }] }));
  expect(mergeResults(results).checked).toEqual([{ id: "rule", status: higher }]);
});

test("health checks and checkpoint rules take thresholds, and refuse unknown ones", async () => {
  const table = new History();
  table.times(3, () => table.write({ extra: { "deltastreamer.checkpoint.key": "topic,0:5" } }));
  const ids = async (thresholds) => (await tableCheckpoints(table.root, { thresholds })).findings.map(({ id }) => id);
  expect([await ids({}), await ids({ "frozen.rounds": 2 })].map((found) => found.includes("frozen"))).toEqual([
    false,
    true,
  ]);
  expect(await table.status("archival", { thresholds: { "archival.ceiling": 2 } })).toBe("UNHEALTHY");
  await expect(table.health({ thresholds: { "archival.cieling": 2 } })).rejects.toThrow(/archival\.ceiling/);
});
