import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tableCheckpoints } from "../../../src/api/table-health.js";
import { positionIn } from "../../../src/derive/table/positions.js";
import { cli } from "../../support/cli.js";
import { History } from "../../support/history.js";
import { recording } from "../../support/recordings.js";

const KEY = "deltastreamer.checkpoint.key";

/** Each step is a checkpoint, `null` for none, or the options of a write. */
function stream(steps) {
  const table = new History();
  for (const step of steps) table.write(typeof step === "string" ? { extra: { [KEY]: step } } : (step ?? {}));
  return table;
}

const traced = (table, options) => tableCheckpoints(table.root, { now: table.now, ...options });
const findings = async (steps, options) => (await traced(stream(steps), options)).findings;
const series = (count, step) => Array.from({ length: count }, (_, index) => step(index));

test("gives each Kafka partition's advance, and counts a new partition from 0", async () => {
  const { rounds, findings, latest } = await traced(stream(["t,0:10,1:20", "t,1:25,0:17,2:3"]));
  expect(rounds[1]).toMatchObject({ movement: "advanced", topic: "t", advance: 15, records: 1 });
  expect(rounds[1].partitions.map(({ advance }) => advance)).toEqual([7, 5, null]);
  expect([findings, latest.checkpoint]).toEqual([[], "t,1:25,0:17,2:3"]);
});

test("a recorded Spark stream advances by one batch a commit", async () => {
  const { rounds, findings } = await tableCheckpoints(recording("streaming-1.2.0").table(), { now: undefined });
  expect([rounds.map(({ advance }) => advance), findings]).toEqual([[null, 1, 1, 1], []]);
});

test.each([
  ["file times", ["1761344400790", "1761344400000"], "rewound"],
  ["source instants", ["20260101000000000#a", "20260101000000000#b"], "advanced"],
  ["opaque text", ["s,shard-1:9", "s,shard-1:10"], "changed"],
  ["topics", ["t,0:9", "u,0:1"], "reset"],
  [
    "keys, of which the newer wins",
    ["t,0:5", { extra: { [KEY]: "t,0:1", "streamer.checkpoint.key.v2": "t,0:6" } }],
    "advanced",
  ],
])("compares %s", async (_, steps, movement) => {
  expect((await traced(stream(steps))).rounds[1].movement).toBe(movement);
});

test("one partition that goes back is a rewind, though the total grows", async () => {
  expect(await findings(["t,0:100,1:100", "t,0:900,1:40"])).toMatchObject([
    { id: "rewound", partitions: [1], current: true },
  ]);
});

test("an operator's checkpoint is a reset once, however many commits repeat it", async () => {
  const given = (checkpoint) => ({ extra: { [KEY]: checkpoint, "deltastreamer.checkpoint.reset_key": "t,0:0" } });
  expect(await findings(["t,0:100", given("t,0:10"), given("t,0:20")])).toMatchObject([
    { id: "reset", commits: 1, current: false },
  ]);
});

test("three commits at one checkpoint are frozen, and two are not", async () => {
  expect(await findings(series(3, () => "t,0:5"))).toEqual([]);
  expect(await findings(series(4, () => "t,0:5"))).toMatchObject([
    { id: "frozen", commits: 3, detail: expect.stringMatching(/same data/) },
  ]);
  const empty = series(4, () => ({ extra: { [KEY]: "t,0:5" }, records: 0 }));
  expect((await findings(empty))[0].detail).toMatch(/nothing new/);
});

test("a partition that stops is noted, and one that was never used is not", async () => {
  const steps = series(14, (index) => `t,0:${index * index},1:${Math.min(index, 2)},2:0`);
  expect(await findings(steps)).toMatchObject([{ id: "partition-frozen", partitions: [1] }]);
});

test("writes without a checkpoint matter only after the last that has one; services never do", async () => {
  expect(await findings(["t,0:1", null, "t,0:2", { operation: "CLUSTER" }])).toEqual([]);
  expect(await findings(["t,0:1", null, null])).toMatchObject([{ id: "missing", commits: 2 }]);
});

const MAX_EVENTS = "hoodie.streamer.kafka.source.maxEvents";

test("five full rounds are at the limit, whether it is given or inferred", async () => {
  const full = (count) => series(count, (index) => `t,0:${index * 2500},1:${index * 2500}`);
  expect(await findings(full(5))).toEqual([]);
  expect((await findings(full(6)))[0]).toMatchObject({
    id: "at-source-limit",
    title: expect.stringContaining("looks like"),
  });
  expect(await findings(full(6), { hoodieConf: ["hoodie.deltastreamer.kafka.source.maxEvents=5000"] })).toMatchObject([
    { commits: 5 },
  ]);
  expect(await findings(full(6), { sourceLimit: 9000 })).toEqual([]);
});

test.each([
  [{}, "--source-limit", null],
  [{ hoodieConf: [`${MAX_EVENTS}=5000`] }, MAX_EVENTS, "5000"],
  [{ hoodieConf: [`${MAX_EVENTS}=100`], sourceLimit: 5000 }, "--source-limit", "5000"],
])("given %j, the limit to raise is %s", async (options, key, current) => {
  const [{ changes }] = await findings(
    series(6, (index) => `t,0:${index * 5000}`),
    options,
  );
  expect(changes).toEqual([{ key, current, proposed: "higher" }]);
});

test("a live stream that has gone silent is idle", async () => {
  const table = stream(series(4, (index) => `t,0:${index * index}`));
  expect((await traced(table.wait(50))).findings).toEqual([]);
  expect((await traced(table.wait(20))).findings).toMatchObject([{ id: "idle" }]);
});

test("any text is a position", () => {
  const text = fc.string({ unit: fc.constantFrom(...'t019,:#{}" '), minLength: 1, maxLength: 30 });
  fc.assert(
    fc.property(text, (checkpoint) => !Number.isNaN(positionIn({ [KEY]: checkpoint }).value)),
    { seed: 7, numRuns: 2000 },
  );
});

test("the command shows the finding and each partition", async () => {
  const { code, stdout } = await cli([
    "table",
    "checkpoints",
    stream(["t,0:5000,1:100", "t,0:1000,1:140"]).root,
    "--partitions",
  ]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/partition 0 by 4,000[\s\S]*Partitions of t[\s\S]*1,000 +-4,000/);
});

test("an older checkpoint is not given as the newest when a later commit cannot be read", async () => {
  const table = stream(["t,0:10", "t,0:20", "t,0:30"]);
  const files = readdirSync(table.root, { recursive: true, encoding: "utf8" }).filter((path) =>
    path.endsWith(".commit"),
  );
  writeFileSync(join(table.root, files.sort().at(-1)), "not a commit");
  expect(await traced(table)).toMatchObject({ latest: null, unread: 1 });
  expect((await cli(["table", "checkpoints", table.root])).stdout).toContain("1 commit could not be read");
});
