import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { diagnose } from "../../src/api/diagnose.ts";
import { phases } from "../../src/api/phases.ts";
import { shareRight } from "../derive/run/truth.ts";
import { scratch } from "../support/scratch.ts";

const LAB = fileURLToPath(new URL("../../fixtures/lab", import.meta.url));

test("a PySpark job that the lab records now is read as the probe saw it", { timeout: 1_200_000 }, async () => {
  const out = join(scratch(), "run");
  await promisify(execFile)(join(LAB, "record"), ["1.2.0", join(LAB, "scenarios/pyspark/py-conf-set.py"), out]);
  const eventLog = readdirSync(out).find((name) => name.startsWith("local-"));
  const { operations, checked } = await phases(join(out, eventLog), { tables: [join(out, "lake/trips")] });
  const writes = JSON.parse(readFileSync(join(out, "writes.json"), "utf8"));
  const named = ({ table, type, instant }) => [table, type, instant];
  expect(writes).toHaveLength(2);
  expect(operations.filter(({ kind }) => kind === "write").map(named)).toEqual(writes.map(named));
  expect(checked.filter(({ status }) => status === "rule-error")).toEqual([]);
});

test.each([
  ["HoodieStreamer on Kafka", "0.14.0", "streamer/streamer-kafka.sh", 1],
  ["Spark 4", "1.2.1", "spark4.lab", 5],
])(
  "%s, recorded now, has the phases that the probe saw and raises no alarm",
  { timeout: 1_200_000 },
  async (_, release, scenario, writes) => {
    const out = join(scratch(), "run");
    await promisify(execFile)(join(LAB, "record"), [release, join(LAB, "scenarios", scenario), out]);
    const eventLog = readdirSync(out).find((name) => /^(local-|eventlog_v2_)/.test(name));
    const {
      outcome,
      findings,
      phases: run,
    } = await diagnose([join(out, eventLog), join(out, "driver.log"), join(out, "lake")]);
    expect([outcome, findings.filter(({ severity }) => severity !== "info")]).toEqual(["no-failure", []]);
    expect(run.operations.flatMap(({ ending }) => ending ?? [])).toEqual(Array(writes).fill("committed"));
    const timeline = { stages: run.stages.map(({ id, phase }) => ({ stage: { id }, call: { phase } })) };
    expect(shareRight(timeline, JSON.parse(readFileSync(join(out, "truth.json"), "utf8")))).toBeGreaterThan(0.99);
  },
);
