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

test("a Flink job that the lab records now raises no alarm, and its table reads as in Hudi", {
  timeout: 1_200_000,
}, async () => {
  const out = scratch();
  await lab("flink/record", out, "healthy-cow");
  const run = flinkRun("healthy-cow", out);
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
