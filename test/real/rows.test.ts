// Sets `table duplicates` and `table record` against real Spark and Hudi. HUDI_RELEASES chooses the releases, LAB_STATES the number of
// random table states on each, and LAB_SEED their seed. The full run is in fixtures/lab/rows/README.md.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { BIN } from "../support/cli.js";
import { expectAdviceToHold, expectCause, expectSparksReading, statesIn } from "../support/row-tables.js";
import { scratch } from "../support/scratch.js";

const LAB = fileURLToPath(new URL("../../fixtures/lab/rows", import.meta.url));
const {
  HUDI_RELEASES = "1.2.0",
  LAB_STATES = "14",
  LAB_SEED = "3",
  LAB_CAUSES = "partition-changed bulk-insert-again",
} = process.env;
const RELEASES = HUDI_RELEASES.split(/[ ,]+/);
const HOUR = 3_600_000;

async function record(release, script, ...args) {
  const out = scratch();
  const options = { env: { ...process.env, HUDI_RCA: BIN }, maxBuffer: 1 << 28 };
  await promisify(execFile)(join(LAB, "run"), [release, join(LAB, script), out, ...args], options);
  return Object.values(statesIn(out));
}

test.each(RELEASES)("after random histories on Hudi %s, the counts are Spark's", { timeout: HOUR }, async (release) => {
  const states = await record(release, "histories.py", LAB_SEED, LAB_STATES);
  expect(states).toHaveLength(Number(LAB_STATES));
  for (const state of states) await expectSparksReading(state, 4);
});

test.each(RELEASES)(
  "on Hudi %s, the repair and the proposed settings end the duplicates",
  { timeout: HOUR },
  async (release) => {
    const names = LAB_CAUSES === "all" ? [] : LAB_CAUSES.split(/[ ,]+/);
    const tables = await record(release, "causes.py", ...names);
    expect(tables.length).toBeGreaterThanOrEqual(Math.max(1, names.length));
    for (const table of tables) {
      await expectCause(table);
      await expectAdviceToHold(table);
    }
  },
);
