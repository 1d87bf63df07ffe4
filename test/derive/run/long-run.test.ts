// What the analysis does differently only when a run has thousands of stages.
import fc from "fast-check";
import { expect, test } from "vitest";
import { IdleTime } from "../../../src/derive/run/idle-time.js";
import { Lineage } from "../../../src/derive/run/lineage.js";
import { rowsInOrder } from "../../../src/derive/run/lookups.js";

const LENGTH = 25_000;

test("rows come in the order of a stable sort, however far a value is out of place", () => {
  const strays = fc.array(fc.tuple(fc.nat(LENGTH - 1), fc.nat(LENGTH / 2)), { maxLength: 4 });
  const property = fc.property(strays, (moved) => {
    const values = Float64Array.from({ length: LENGTH }, (_, row) => Math.floor(row / 3));
    for (const [row, value] of moved) values[row] = value;
    const expected = [...values.keys()].sort((a, b) => values[a] - values[b]);
    expect(rowsInOrder(values).join()).toBe(expected.join());
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test("a stage is tied to the one whose shuffle it reads, however many ran between them", () => {
  const rdd = (parentIds) => ({ id: 0, name: "ShuffledRDD", callSite: "", storageLevel: null, parentIds });
  const [source, reader] = [[rdd([])], [rdd([-1])]];
  const stages = Array.from({ length: LENGTH }, (_, id) => ({ rddIdBase: id, rdds: id === 0 ? source : reader }));
  stages.push({ rddIdBase: LENGTH, rdds: [rdd([15_000 - LENGTH])] });
  const lineage = new Lineage(stages);
  const upstream = stages.flatMap((stage, id) => {
    const computation = lineage.computationOf(stage);
    const marks = lineage.upstreamOf(stage, computation);
    lineage.record(stage, computation, id);
    return marks;
  });
  expect(upstream).toEqual([...Array(LENGTH - 1).keys(), 15_000]);
});

test("idle time adds up over any number of stretches", () => {
  const idle = new IdleTime("driver", LENGTH);
  for (let at = 0; at < LENGTH; at++) idle.add(10 * at, 10 * at + 3);
  expect(idle.within({ start: 1, end: 10 * LENGTH })).toBe(3 * LENGTH - 1);
  expect(idle.atLeast(3)).toHaveLength(LENGTH);
});
