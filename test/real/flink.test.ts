import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { diagnose } from "../../src/api/diagnose.ts";
import { tableCheckpoints } from "../../src/api/table-health.ts";
import { expectHudisReading, flinkRun } from "../support/flink.ts";
import { scratch } from "../support/scratch.ts";

const lab = (script, ...words) =>
  promisify(execFile)(fileURLToPath(new URL(`../../fixtures/lab/${script}`, import.meta.url)), words);

/**
 * A recording can fail, though rarely. No code of the product takes part in it, so a failed one is
 * printed and made again. What the product says of a recording is judged only once.
 */
async function record(scenario, triesLeft = 3) {
  const out = scratch();
  try {
    await lab("flink/record", out, scenario);
    return out;
  } catch (error) {
    if (triesLeft === 1) throw error;
    console.warn(error.message);
    return record(scenario, triesLeft - 1);
  }
}

test("a Flink job that the lab records now raises no alarm, and its table reads as in Hudi", {
  timeout: 1_200_000,
}, async () => {
  const run = flinkRun("healthy-cow", await record("healthy-cow"));
  const { outcome, lead, findings } = await diagnose(run.all);
  expect([outcome, lead.id]).toEqual(["no-failure", "flink-job-ended"]);
  expect(findings.filter(({ severity }) => severity !== "info")).toEqual([]);

  const { flink, rounds } = await tableCheckpoints(run.table, { log: run.log });
  const logged = flink.checkpoints.flatMap(({ commits }) => commits.map(({ instant }) => instant));
  expect(logged.length).toBeGreaterThanOrEqual(3);
  expect(logged).toEqual(rounds.map(({ instant }) => instant));

  const { stdout } = await lab("oracle/run", run.table);
  await expectHudisReading(run.table, JSON.parse(stdout.split("\n").find((line) => line.startsWith("{"))));
});
