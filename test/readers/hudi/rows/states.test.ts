import { expect, test } from "vitest";
import { listSnapshot } from "../../../../src/derive/keys/snapshot.js";
import { RowReader } from "../../../../src/readers/hudi/rows/row-reader.js";
import { expectSparksReading, storedStates } from "../../../support/row-tables.js";
import { tableAt } from "../../../support/tables.js";

const states = Object.values(storedStates("states"));

test("keys and rows are counted as Spark counted them, after random histories on five releases", async () => {
  expect(states.length).toBeGreaterThan(60);
  for (const state of states) await expectSparksReading(state, 1);
});

/** The number from 1 to 12 that `histories.py` made an ordering value of. */
function rankOf(ordering, expression) {
  const value = Number(String([ordering].flat()[0]));
  if (expression.includes("/ 4")) return value * 4;
  if (expression.includes("timestamp")) return value / 1e6 - 1_800_000_000;
  return expression.includes("date") ? value - Date.UTC(2027, 0, 1) / 86_400_000 : value;
}

test("the version of each key that wins is the one that Spark showed", async () => {
  for (const { name, table: path, spark } of states) {
    const table = await tableAt(path);
    const reader = await RowReader.open(table);
    const { slices } = await listSnapshot(table);
    const versions = (await Promise.all(slices.map(({ slice }) => reader.versions(slice, "all")))).flat();
    const winners = versions
      .filter(({ isLive }) => isLive)
      .map(({ key, ordering }) => `${key} ${rankOf(ordering, spark.ordering)}`);
    expect.soft(winners.sort(), name).toEqual(spark.live.map(([, key, rank]) => `${key} ${rank}`).sort());
  }
});
