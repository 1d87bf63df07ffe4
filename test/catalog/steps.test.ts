import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { builderCases, RELEASES, scenarioCases } from "../../fixtures/lab/remedies/cases.js";
import { step } from "../../scripts/step.js";
import { explain } from "../../src/api/explain.js";
import { ladders } from "../../src/catalog/ladders.js";
import { pattern, patterns } from "../../src/catalog/patterns.js";
import { diagnoseTexts, properties, trace } from "../reports/diagnose/support.js";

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
  expect(steps[0].text).toContain("taskmanager.memory.task.off-heap.size");
  expect(JSON.stringify([steps, ladders])).not.toContain("spark.");
});
