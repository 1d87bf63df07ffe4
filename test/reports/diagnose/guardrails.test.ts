import { expect, test } from "vitest";
import { ladders } from "../../../src/catalog/ladders.js";
import { pattern, patterns } from "../../../src/catalog/patterns.js";
import { recording } from "../../support/recordings.js";
import { diagnoseTexts, shown, trace } from "./support.js";

const DELETION_COMMAND =
  /\b(?:rm|rmr|unlink|mv) +[-\w/.$]|s3 (?:rm|mv)|-rm\b|-delete\b|delete-object|DROP TABLE|metadata delete|savepoint delete|call \w+\(/i;
const DESTRUCTION =
  /\b(?:rebuilt|restore to|release the savepoint|be released|rolled back through|drops (?:its|every) index|Hand the repair)/;
const [dangling] = pattern("HUDI-RCA-025").examples.match;
const config = "hoodie.table.name=trips\nhoodie.metadata.enable=false\n";

test("no text of the catalog scripts a deletion or a timeline edit", () => {
  const texts = [...patterns(), ...ladders()].map(({ examples, signatures, ...text }) => JSON.stringify(text));
  expect(texts.filter((text) => DELETION_COMMAND.test(text))).toEqual([]);
});

test("every step that destroys something has the gate for it", () => {
  const steps = [...patterns(), ...ladders()].flatMap(({ steps }) => steps);
  const destructive = steps.filter((step) => DESTRUCTION.test(step.do));
  expect(destructive.length).toBeGreaterThan(8);
  expect(destructive.filter(({ gate }) => gate !== "destructive")).toEqual([]);
});

test("a destructive step names L3 and a human wherever it is shown", async () => {
  const gated = patterns().filter(
    ({ steps, examples }) => examples.match[0] && steps.some(({ gate, when }) => gate === "destructive" && !when),
  );
  expect(gated.length).toBeGreaterThan(8);
  for (const { id, examples } of gated) {
    const report = await diagnoseTexts({ "trace.txt": examples.match[0], "writer.properties": config });
    const notices = report.steps.filter(({ gate }) => gate?.kind === "destructive").map(({ gate }) => gate.notice);
    expect(notices[0], id).toMatch(/human.*L3/);
    expect(shown(report), id).toContain(notices[0]);
    expect(shown(report), id).not.toMatch(DELETION_COMMAND);
  }
});

test("an explain-only pattern hands over in one step, and never unfolds the protocol", () => {
  const explained = patterns().filter(({ explainOnly }) => explainOnly);
  expect(explained.map(({ id }) => id)).toContain("HUDI-RCA-025");
  for (const { steps, ladders } of explained) {
    expect(steps.filter(({ gate }) => gate === "destructive")).toHaveLength(1);
    expect(ladders).not.toContain("L3");
  }
});

test.each([
  ["a trace alone", []],
  ["a table that has uncommitted files", [recording("killed-driver-1.2.0").table()]],
])("025 names no file to remove, given %s", async (_, paths) => {
  const report = await diagnoseTexts(dangling, { paths });
  const text = shown(report).replace(/\s+/g, " ");
  expect(report.attribution.id).toBe("HUDI-RCA-025");
  expect(text).toMatch(/no mistake of yours.*Committed data is intact.*ingested again.*human.*L3/);
  expect(text).not.toMatch(/\.parquet/);
  expect(text).not.toMatch(DELETION_COMMAND);
});

test("a path that the evidence names is offered as a command, and not opened", async () => {
  const table = recording("old-savepoint-1.2.0").table();
  const report = await diagnoseTexts(
    `org.apache.hudi.exception.HoodieIOException: Could not load Hoodie properties from file:${table}/.hoodie/hoodie.properties`,
  );
  expect(report.requests[0].command).toMatch(new RegExp(`^hudi-rca diagnose \\S+ ${table}$`));
  expect(report).toMatchObject({ rung: 0, findings: [] });
});

test("secrets in a message are masked", async () => {
  const report = await diagnoseTexts(
    "org.apache.hudi.hive.HoodieHiveSyncException: Cannot create hive connection jdbc:hive2://h/;password=hunter2",
  );
  expect(report.attribution.id).toBe("HUDI-RCA-007");
  expect(JSON.stringify(report)).not.toContain("hunter2");
});

test.each([
  ["mayBeCleanAndArchive", true],
  ["preCommit", false],
])("a step to run the job again, after a failure in %s, warns of a batch stored twice: %s", async (method, warns) => {
  const report = await diagnoseTexts({
    "trace.txt": trace(
      "org.apache.hudi.exception.HoodieLockException: Unable to acquire lock, lock object null",
      `@org.apache.hudi.client.BaseHoodieWriteClient.${method}`,
    ),
    "writer.properties": `hoodie.write.concurrency.mode=optimistic_concurrency_control
hoodie.write.lock.provider=org.apache.hudi.client.transaction.lock.ZookeeperBasedLockProvider
`,
  });
  const { loss = "" } = report.steps.find(({ text }) => text.startsWith("Run the whole job again"));
  expect(loss.includes("twice")).toBe(warns);
});

test("025 does not blame a rollback on a trace that shows none", async () => {
  const report = await diagnoseTexts(
    trace(
      "java.util.NoSuchElementException: No value present in Option",
      "@org.apache.hudi.io.HoodieMergeHandle.<init>",
    ),
  );
  const text = shown(report).replace(/\s+/g, " ");
  expect(text).not.toMatch(/incomplete rollback/i);
  expect(text).toContain("whether the write before this one completed");
});
