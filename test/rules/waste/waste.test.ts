import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { diagnose, summariseSweep, sweep, tableHealth, tableLayout } from "../../../src/index.js";
import { generateTable } from "../../support/generated-table.js";
import { History } from "../../support/history.js";
import { addMetadataTable } from "../../support/metadata-table.js";
import { recording } from "../../support/recordings.js";
import { scratch, scratchFile } from "../../support/scratch.js";

const wasteIn = async (history, options) => (await history.health(options)).waste;
const findingsIn = async (history, options) => (await wasteIn(history, options)).findings;

// Each file of a `History` has 4 bytes.
test("a table that was never cleaned is told what lies beyond the default retention, and that the cause is not shown", async () => {
  const [finding] = await findingsIn(new History().times(20));
  expect(finding).toMatchObject({ id: "bytes-not-live", severity: "warning", reclaimableBytes: 9 * 4 });
  expect(finding.title).toMatch(/^95% of the table's 80 B is not live.*no clean has run in 20 writes/);
  expect(finding.action).toMatch(/off or failing, or .* is set above its default/);
  expect(finding.loss).toMatch(/for good/);
});

test("the writer's config tells a cleaner that is off from a long retention", async () => {
  const history = new History().times(20);
  const [off] = await findingsIn(history, { settings: { "clean.automatic": false } });
  expect(off.changes).toEqual([{ key: "hoodie.clean.automatic", current: "false", proposed: "true" }]);
  const [long] = await findingsIn(history, { settings: { "cleaner.commits.retained": 50 } });
  expect(long).toMatchObject({ reclaimableBytes: 19 * 4, changes: [{ proposed: "lower" }], loss: expect.any(String) });
  expect(long.title).toContain("within the 50 commits that the cleaner retains");
});

test("the history that Hudi keeps by default is no waste", async () => {
  expect(await findingsIn(new History().times(12))).toEqual([]);
});

test("nor are the files that a compaction has just superseded", async () => {
  expect(await findingsIn(new History({ mor: true }).times(20).compact())).toEqual([]);
});

test("versions that a savepoint protects are put down to it", async () => {
  const history = new History().append(3);
  const savepoint = history.savepoint();
  history.times(3, (index) => history.write({ group: `g${index}` }));
  const { storage, findings } = await wasteIn(history);
  expect(storage).toMatchObject({ liveBytes: 12, savepointBytes: 12, oldBytes: 0 });
  expect(findings[0].title).toContain(`kept by the savepoint ${savepoint}`);
});

test("the files of a write that never completed are counted apart, and nobody is told to delete them", async () => {
  const history = new History().append(2);
  history.put(`p/x_0-1-1_${history.pending("commit")}.parquet`, "eight by");
  const [finding] = await findingsIn(history);
  expect(finding).toMatchObject({ reclaimableBytes: 8, action: expect.stringContaining("Do not delete them by hand") });
});

test("small files count only where they share a partition", async () => {
  expect(await findingsIn(new History().append(100))).toEqual([]);
  expect(await findingsIn(new History().append(101))).toMatchObject([{ id: "mergeable-files", extraFiles: 100 }]);
  const spread = new History();
  spread.times(120, (index) => spread.write({ partition: `p${index}` }));
  const { lead } = await diagnose([spread.root], { symptom: "small-files" });
  expect(lead.title).toContain("None can be merged");
});

test("logs are a backlog from ten in each file group", async () => {
  expect(await findingsIn(new History({ mor: true }).times(10))).toEqual([]);
  const findings = await findingsIn(new History({ mor: true }).times(11));
  expect(findings).toMatchObject([{ id: "log-backlog", extraFiles: 10, reclaimableBytes: 40, changes: [] }]);
});

test.each([
  "mor-compaction-1.0.2",
  "old-savepoint-1.2.0",
  "killed-driver-1.2.0",
  "bulk-clustering-1.2.0",
  "pending-plans-1.2.0",
])("the bytes of %s add up to those of its layout", async (name) => {
  const table = recording(name).table();
  const [{ waste }, layout] = await Promise.all([tableHealth(table), tableLayout(table)]);
  const { liveBytes, oldBytes, savepointBytes, uncommittedBytes } = waste.storage;
  expect(liveBytes).toBe(layout.baseBytes + layout.logBytes);
  expect(oldBytes + savepointBytes + uncommittedBytes).toBe(layout.notLive.bytes);
});

test("partitions outside the sample are measured from the metadata table", async () => {
  const table = scratch();
  generateTable(table, { version: 6, instants: 12, files: 600, partitions: 300, mostBytes: 100 });
  addMetadataTable(table);
  const [sampled, whole] = [await tableHealth(table), await tableHealth(table, { fullScan: true })];
  expect(sampled.coverage.partitionsListed).toBe(100);
  expect(sampled.waste.storage).toEqual(whole.waste.storage);
});

test.each(["services-1.2.0", "mor-compaction-1.0.2", "cow-simple-0.14.0"])(
  "a copy of .hoodie of %s gives the figures of the whole table",
  async (name) => {
    const [table, copy] = [recording(name).table(), scratch()];
    cpSync(join(table, ".hoodie"), join(copy, ".hoodie"), { recursive: true, preserveTimestamps: true });
    const expected = { ...(await tableHealth(table)).waste.storage, source: "records" };
    expect((await tableHealth(copy)).waste.storage).toEqual(expected);
  },
);

test("without a metadata table, the commits give them", async () => {
  const history = new History().times(20);
  const { storage } = await wasteIn(history);
  history.remove("p");
  expect((await wasteIn(history)).storage).toEqual({ ...storage, source: "records" });
});

test("a symptom leads with the finding on the table, and with a marked guess from settings alone", async () => {
  const ofTable = await diagnose([new History().times(20).root], { symptom: "storage-growth" });
  expect(ofTable.lead.id).toBe("bytes-not-live");
  const config = scratchFile("hoodie.table.name=t\nhoodie.clean.automatic=false\nhoodie.parquet.small.file.limit=0\n");
  for (const [symptom, key] of [
    ["storage-growth", "hoodie.clean.automatic"],
    ["small-files", "hoodie.parquet.small.file.limit"],
  ]) {
    const { lead } = await diagnose([config], { symptom });
    expect(lead).toMatchObject({ unconfirmed: true, evidence: [{ key }] });
  }
  expect((await diagnose([config])).findings.map(({ id }) => id)).not.toContain("costly-settings");
});

test("slow writes lead with the largest gain in the run", async () => {
  const { lead } = await diagnose([recording("skew-0.15.0").eventLog], { symptom: "slow-writes" });
  expect(lead.id).toBe("skewed-tasks");
});

test("a sweep ranks tables by bytes and by files, and names those that it could not judge", async () => {
  const [large, small, crowded, bare] = [30, 20, 0, 60].map((writes) => new History().times(writes));
  crowded.append(110);
  bare.remove("p");
  const { waste } = await summariseSweep(sweep([small.root, crowded.root, bare.root, large.root]));
  expect(waste.byBytes.map(({ source }) => source)).toEqual([large.root, small.root]);
  expect(waste.byReadCost).toMatchObject([{ source: crowded.root, extraFiles: 109 }]);
  expect(waste.unjudged).toEqual({ tables: 1, sources: [bare.root] });
});

test("a partition that every compaction leaves out is named, and one with few logs is not", async () => {
  const skippedIn = async (roundsWithLateRows) => {
    const history = new History({ mor: true, version: 9 });
    history.write({ partition: "old" });
    history.times(4, (round) => {
      if (round < roundsWithLateRows) history.times(2, () => history.write({ partition: "old" }));
      else history.times(2);
      history.times(1).compact();
    });
    return (await findingsIn(history)).find(({ id }) => id === "skipped-by-compaction");
  };
  const { title, action } = await skippedIn(4);
  expect(title).toMatch(/partition `old`: one has the logs of 8 commits, and the last 4 compactions left it out/);
  expect(action).toContain("hoodie.table.services.incremental.enabled=false");
  expect(await skippedIn(1)).toBeUndefined();
});
