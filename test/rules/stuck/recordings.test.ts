import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { diagnose } from "../../../src/api/diagnose.js";
import { phases } from "../../../src/api/phases.js";
import { cli } from "../../support/cli.js";
import { recording } from "../../support/recordings.js";
import { scratchFile } from "../../support/scratch.js";

const dumpOf = (name) => join(recording(name).dir, "jstack.txt");
const leadOf = async (...inputs) => (await diagnose(inputs)).lead;

/** A log as it was just after the line. */
function upTo(path, text) {
  const log = readFileSync(path, "utf8");
  return scratchFile(log.slice(0, log.indexOf("\n", log.lastIndexOf(text)) + 1));
}

test.each([
  ["lock-wait-0.15.0", "lock", "lock-wait"],
  ["lock-wait-1.2.0", "lock", "lock-wait"],
  ["slow-sync-1.2.0", "catalog-sync", "slow-catalog-sync"],
])("%s, logged in another zone: the longest gap is named, and there is advice", async (name, activity, id) => {
  const { eventLog, driverLog, table } = recording(name);
  const { gaps, findings, warnings } = await phases(eventLog, { driverLog, tables: [table()] });
  const [longest] = gaps.toSorted((a, b) => b.end - b.start - (a.end - a.start));
  expect([longest.cause.activity, findings[0].id, warnings]).toEqual([activity, id, []]);
  expect((await leadOf(driverLog)).id).toBe(id);
  expect((await leadOf(eventLog, driverLog, table())).id).toBe(id);

  const blind = await phases(eventLog, { tables: [table()] });
  const middle = (longest.start + longest.end) / 2;
  const same = blind.gaps.find(({ start, end }) => start <= middle && end > middle);
  expect(same).toMatchObject({ cause: null, candidates: expect.arrayContaining([activity]) });
});

test("with all three inputs, 80% of the time in gaps is named and at most 2% wrongly", () => {
  const script = new URL("../../../fixtures/lab/score-gaps.mjs", import.meta.url).pathname;
  const runs = ["lock-wait-0.15.0", "lock-wait-1.2.0", "slow-sync-1.2.0", "streamer-0.15.0"].map(
    (name) => recording(name).dir,
  );
  const scores = execFileSync(process.execPath, [script, ...runs], { encoding: "utf8" });
  const [, named, wrongly] = /driver log, table .*? ([\d.]+)% named, ([\d.]+)% wrongly/.exec(scores);
  expect(Number(named)).toBeGreaterThanOrEqual(80);
  expect(Number(wrongly)).toBeLessThanOrEqual(2);
});

test("the driver log of another run is set aside", async () => {
  const { warnings, findings } = await phases(recording("cow-simple-1.2.0").eventLog, {
    driverLog: recording("lock-wait-0.15.0").driverLog,
  });
  expect(warnings).toEqual([expect.stringContaining("another run's")]);
  expect(findings.map(({ id }) => id)).not.toContain("lock-wait");
});

test("a dump shows who awaits a lock, and who holds it", async () => {
  expect((await leadOf(dumpOf("lock-wait-0.15.0"))).title).toBe(
    "`main` is waiting for the table's lock, and the dump shows no holder.",
  );
  expect((await leadOf(dumpOf("slow-sync-1.2.0"))).title).toMatch(
    /^`main` is waiting .* `second-writer` holds while it is syncing the catalog/,
  );
});

test("a log that stops in a silent sync says so", async () => {
  const lead = await leadOf(upTo(recording("lock-wait-0.15.0").driverLog, "Retrying to acquire lock"));
  expect(lead.id).toBe("lock-wait");
  const { findings } = await diagnose([upTo(recording("slow-sync-1.2.0").driverLog, "Clustering Scheduled is")]);
  expect(findings.find(({ id }) => id === "log-breaks-off").title).toContain("while the driver is syncing the catalog");
});

test("a dump of a driver that cannot exit names the threads that keep it", async () => {
  expect(await leadOf(dumpOf("streamer-0.15.0"))).toMatchObject({
    id: "driver-cannot-exit",
    title: expect.stringContaining("async_compact_thread"),
  });
});

test("a stream is starved by a long async compaction, and not by a short one", async () => {
  expect(await leadOf(recording("starved-stream-0.15.0").eventLog)).toMatchObject({
    id: "starved-by-async-service",
    changes: [{ key: "spark.scheduler.mode", current: "FIFO", proposed: "FAIR" }],
  });
  expect(await leadOf(recording("streaming-async-0.15.0").eventLog)).toBeNull();
});

test("FAIR scheduling is not proposed to a job that has it in lower case", async () => {
  const log = readFileSync(recording("starved-stream-0.15.0").eventLog, "utf8").replaceAll('"FIFO"', '"fair"');
  expect(await leadOf(scratchFile(log))).toMatchObject({ id: "starved-by-async-service", changes: [] });
});

test("each round of HoodieStreamer is one write, and its async compaction has a lane of its own", async () => {
  const { eventLog, driverLog, table } = recording("streamer-0.15.0");
  const { operations, gaps, warnings } = await phases(eventLog, { driverLog, tables: [table()] });
  const outermost = operations.filter(({ parent }) => parent === null);
  expect(outermost.map(({ type, lane }) => `${type} ${lane}`)).toEqual([...Array(4).fill("upsert 0"), "compaction 1"]);
  expect(warnings).toEqual([]);
  expect(gaps.filter(({ cause }) => cause?.activity === "idle")).toHaveLength(1);
  const { findings } = await diagnose([eventLog, driverLog]);
  expect(findings).toMatchObject([
    { id: "streamer-rounds", detail: "Of 6 rounds, 4 committed and 2 found no new data." },
    { id: "async-service-without-fair" },
  ]);
});

test("an unfinished event log gives the running stage, or else the last event", async () => {
  expect((await leadOf(recording("killed-driver-1.2.0").eventLog)).title).toMatch(
    /^The log stops in the .* phase of the upsert of trips/,
  );
  const lead = await leadOf(upTo(recording("lock-wait-0.15.0").eventLog, '"SparkListenerJobEnd"'));
  expect(lead).toMatchObject({
    title: expect.stringContaining("no stage running"),
    detail: expect.stringContaining("JobEnd"),
  });
});

test("the command takes a driver log in place of the event log", async () => {
  const { driverLog } = recording("lock-wait-0.15.0");
  expect((await cli(["phases", driverLog])).stdout).toContain("Most time went to waiting for the table's lock");
  expect(await cli(["phases", driverLog, "--stages"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("needs an event log"),
  });
});
