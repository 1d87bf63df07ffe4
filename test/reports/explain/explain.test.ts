import { expect, test } from "vitest";
import { explain } from "../../../src/api/explain.js";
import { renderMarkdown } from "../../../src/render/markdown.js";
import { topicView } from "../../../src/render/views/topic.js";
import { allTopics } from "../../../src/reports/explain/topics.js";
import { ADVICE_TUNABLES } from "../../../src/rules/advice/index.js";
import { STUCK_RULES } from "../../../src/rules/stuck/index.js";
import { cli } from "../../support/cli.js";

const named = (query) => explain(query).topics.map(({ kind, id }) => `${kind} ${id}`);
const found = (query) => explain(query, { search: true }).matches.map(({ id }) => id);

test.each([
  ["hudi-rca-003", "pattern HUDI-RCA-003"],
  ["3", "pattern HUDI-RCA-003"],
  ["l03", "ladder L3"],
  ["Bulk Insert", "operation bulk_insert"],
  ["index_lookup", "phase index-lookup"],
  ["mdt-sync", "rule mdt-sync"],
  ["at-source-limit", "rule at-source-limit"],
  ["rewound", "rule rewound"],
  ["table-drift", "rule table-drift"],
  ["spark.hoodie.cleaner.commits.retained=3", "key hoodie.clean.commits.retained"],
  ["index.type", "key hoodie.index.type"],
])("%s names the %s", (query, topic) => {
  expect(named(query)).toEqual([topic]);
});

test("a name that several kinds share gives them all", () => {
  expect(named("compaction")).toEqual(["operation compaction", "phase compaction", "rule compaction"]);
});

test("every rule that a diagnosis can report or a threshold can name is a topic", () => {
  const ids = [...ADVICE_TUNABLES, ...STUCK_RULES].map(({ id }) => id);
  expect(ids.filter((id) => !named(id).includes(`rule ${id}`))).toEqual([]);
});

test("every topic has a page with no hole in it", () => {
  const holed = allTopics().filter((topic) => /undefined|\[object /.test(renderMarkdown(topicView(topic))));
  expect(holed.map(({ id }) => id)).toEqual([]);
});

test("search finds words, exception classes and misspelled keys", () => {
  expect(found("duplicate keys").slice(0, 3)).toContain("HUDI-RCA-013");
  expect(found("MissingSchemaFieldException")).toContain("HUDI-RCA-003");
  expect(found("OOM")).toContain("L2");
  expect(found("hoodie.index.typo")[0]).toBe("hoodie.index.type");
});

test("a key shows each release's name, and the patterns that set it", () => {
  const [{ forms, usedBy }] = explain("hoodie.cleaner.commits.retained").topics;
  expect(forms.map(({ key, releases }) => [key, releases[0]])).toEqual([
    ["hoodie.cleaner.commits.retained", "0.9.0"],
    ["hoodie.cleaner.commits.retained", "0.12.0"],
    ["hoodie.clean.commits.retained", "1.0.0"],
    ["hoodie.clean.commits.retained", "1.0.2"],
  ]);
  expect(usedBy.map(({ kind }) => kind)).toContain("pattern");
});

test("a destructive step is printed with its gate", () => {
  const gated = allTopics().filter(({ steps }) => steps?.some(({ gate }) => gate === "destructive"));
  expect(gated.length).toBeGreaterThan(0);
  for (const topic of gated) expect(renderMarkdown(topicView(topic))).toContain("only a human does this");
});

test("the command lists topics, and refuses what it cannot find", async () => {
  expect((await cli(["explain", "ladders"])).stdout).toContain("L14");
  expect(await cli(["explain", "zzyzx"])).toMatchObject({ code: 2, stdout: "" });
});
