import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { builderCases, RELEASES, scenarioCases } from "../../fixtures/lab/remedies/cases.js";
import { step } from "../../scripts/step.js";
import { explain } from "../../src/api/explain.js";
import { ladders } from "../../src/catalog/ladders.js";
import { pattern, patterns } from "../../src/catalog/patterns.js";
import { diagnoseTexts, properties, trace } from "../reports/diagnose/support.js";
import { recording } from "../support/recordings.js";

const STAKES = { loss: "Rows.", precondition: "None are needed." };

describe("the build", () => {
  test.each([
    { do: "Change the index.", set: { "hoodie.index.type": "GLOBAL_BLOOM" } },
    { do: "Keep less.", set: { "hoodie.cleaner.commits.retained": "lower" } },
    { do: "Set `hoodie.rollback.using.markers=false`." },
    { do: "Move to a global index." },
    { do: "Take the file away.", gate: "destructive" },
  ])("refuses a step that can lose something and does not say so: $do", (risky) => {
    expect(step.safeParse(risky).error.message).toContain("`loss` and its `precondition`");
    expect(step.safeParse({ ...risky, loss: "Rows." }).success).toBe(false);
    expect(step.safeParse({ ...risky, ...STAKES, proof: "restore" }).success).toBe(true);
  });

  test("refuses a step that can lose something and names no run in the lab", () => {
    expect(step.safeParse({ do: "Take the file away.", ...STAKES }).error.message).toContain("`proof`");
  });

  test("refuses a step that names a key of Spark and no engine", () => {
    expect(step.safeParse({ do: "Raise `spark.local.dir`." }).error.message).toContain("`engines`");
  });
});

test("every step that can lose something is proven on some release", () => {
  const unproven = [...patterns(), ...ladders()].filter(({ steps }) =>
    steps.some(({ loss, proven }) => loss && !proven),
  );
  expect(unproven.map(({ id }) => id)).toEqual([]);
});

/** These scenarios run 0.15.0 beside 1.2.0, and the step's own write is made by the older one. */
const TAKEN_WITH_BOTH_LINES = ["upgrade-in-two-steps", "drop-upgraded-metadata-table"];

test("a step that ran on one line of releases is for that line alone, unless it needs HoodieStreamer or Flink", () => {
  const isCovered = ({ proven: { releases }, proof, since = "0", before = "9" }) =>
    TAKEN_WITH_BOTH_LINES.includes(proof) ||
    releases.includes("0.14.0") ||
    ((releases.includes("0.15.0") || since >= "1") && (releases.includes("1.2.0") || before <= "1.0.0"));
  const uncovered = [...patterns(), ...ladders()].filter(({ steps }) =>
    steps.some((one) => one.proven && !isCovered(one)),
  );
  expect(uncovered.map(({ id }) => id)).toEqual([]);
});

test.each([
  ["HUDI-RCA-177", "0.15.0", "1.0.2"],
  ["HUDI-RCA-185", "1.0.2", "0.15.0"],
])("the risky steps of %s are shown for %s, and never for %s", async (id, release, other) => {
  const countRisky = async (hudiVersion) => {
    const texts = { "trace.txt": pattern(id).examples.match[0], "writer.properties": "hoodie.table.name=trips" };
    const { steps } = await diagnoseTexts(texts, { hudiVersion, paths: [recording("cow-simple-0.14.0").table()] });
    return steps.filter(({ loss }) => loss).length;
  };
  expect(await countRisky(release)).toBeGreaterThan(0);
  expect(await countRisky(other)).toBe(0);
});

test.each([
  ["1.0.2", "HoodieIncrSource", true],
  ["1.0.2", "JsonKafkaSource", false],
  ["0.15.0", "HoodieIncrSource", false],
])("on %s, a checkpoint for %s needs a prefix: %s", async (hudiVersion, source, needsPrefix) => {
  const command = `spark-submit --class org.apache.hudi.utilities.streamer.HoodieStreamer u.jar --target-table t --source-class org.apache.hudi.utilities.sources.${source}`;
  const texts = { "trace.txt": pattern("HUDI-RCA-109").examples.match[0], "submit.sh": command };
  const { steps } = await diagnoseTexts(texts, { hudiVersion });
  expect(steps.flatMap(({ changes }) => changes.map(({ key }) => key))).toEqual(["--checkpoint"]);
  expect(JSON.stringify(steps).includes("resumeFromInstantCompletionTime")).toBe(needsPrefix);
});

// After a change to a step's settings, run `npx jiti fixtures/lab/remedies/prove.ts RELEASE` again.
describe.each(RELEASES)("on Hudi %s", (release) => {
  const { scenarios, builder } = JSON.parse(readFileSync(`catalog/proofs/${release}.json`, "utf8"));

  test("every step and hazard that names a proof was run with its present settings, and did what it says", () => {
    for (const [name, settings] of Object.entries(scenarioCases(release))) {
      expect(scenarios[name]?.settings, name).toEqual(settings);
      expect(new Set(scenarios[name].claims.map(({ holds }) => holds)), name).toEqual(new Set([true]));
    }
  });

  test("Hudi's config builder accepted every proposed setting", () => {
    expect(Object.keys(builderCases(release)).filter((name) => !builder[name])).toEqual([]);
  });
});

test.each([
  ["HUDI-RCA-139", ["0.15.0", "1.2.0"]],
  ["HUDI-RCA-209", ["0.14.0"]],
  ["HUDI-RCA-185", ["1.2.0"]],
])("explain says on which releases the step of %s was proven", async (id, releases) => {
  expect(JSON.stringify(await explain(id))).toContain(`"releases":${JSON.stringify(releases)}`);
});

test.each([
  ["GLOBAL_BLOOM", ["GLOBAL_SIMPLE"]],
  ["BLOOM", ["SIMPLE"]],
])("%s is replaced by an index of the same scope", async (index, wanted) => {
  const { steps } = await diagnoseTexts({
    "trace.txt": pattern("HUDI-RCA-178").examples.match[0],
    "writer.properties": properties({ "hoodie.table.name": "trips", "hoodie.index.type": index }),
  });
  expect(steps.flatMap(({ changes }) => changes.map(({ proposed }) => proposed))).toEqual(wanted);
});

test("a Flink job gets Flink's step, and none of Spark's", async () => {
  const text = trace("java.lang.OutOfMemoryError: Direct buffer memory", "@org.apache.flink.runtime.Task.run");
  const { steps, ladders } = await diagnoseTexts(text);
  expect(steps[0].changes[0].key).toBe("taskmanager.memory.task.off-heap.size");
  expect(JSON.stringify([steps, ladders])).not.toContain("spark.");
});
