// Stalls that users have reported, each as an input of our own making. The numbers are issues of apache/hudi.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { diagnose } from "../../../src/api/diagnose.js";
import { phases } from "../../../src/api/phases.js";
import {
  dumpFile,
  hiveSync,
  instantAt,
  logFile,
  noNewData,
  round,
  started,
  stopped,
  thread,
  write,
} from "../../support/driver-log.js";
import { History } from "../../support/history.js";
import { recording } from "../../support/recordings.js";
import { scratchFile } from "../../support/scratch.js";

/** An event log in which an hour passes at one moment. */
function pausedAt(eventLog, moment) {
  const later = (time) => (Number(time) > moment ? Number(time) + 3_600_000 : time);
  return scratchFile(readFileSync(eventLog, "utf8").replace(/(?<=[Tt]ime(?:stamp)?":)1\d{12}\b/g, later));
}

/** With and without the symptom, since people give it or not. */
describe.each([undefined, "stalled"])("with the symptom %s", (symptom) => {
  const diagnosed = (...inputs) => diagnose(inputs, { symptom });
  async function leadOf(...inputs) {
    const { attribution, lead } = await diagnosed(...inputs);
    expect(attribution.id).toBeNull();
    return lead;
  }

  test("8925: an hour idle after each commit is the catalog sync", async () => {
    const lines = [
      ...started,
      ...write(10),
      ...hiveSync(70, 3670),
      ...write(3700),
      ...hiveSync(3760, 7400),
      ...stopped(7400),
    ];
    const lead = await leadOf(logFile(lines));
    expect(lead).toMatchObject({ id: "slow-catalog-sync", gainMs: 7_240_000 });
    expect(lead.detail).not.toContain("grew");
  });

  test("7844: commits that grow slower are a sync that grows", async () => {
    const rounds = [20, 60, 120, 250, 400, 520].flatMap((seconds, at) => [
      ...write(at * 600),
      ...hiveSync(at * 600 + 60, at * 600 + 60 + seconds),
    ]);
    const lead = await leadOf(logFile([...started, ...rounds]));
    expect(lead.id).toBe("slow-catalog-sync");
    expect(lead.detail).toContain("It grew from 40s to 7m 40s");
  });

  test("7364: two hours of lock lines are the async cleaner, which the writer awaits", async () => {
    const retries = Array.from({ length: 120 }, (_, at) => [80 + at * 60, "LockManager: Retrying to acquire lock..."]);
    const lines = [
      ...started,
      ...write(10).slice(0, -1),
      [70, "BaseHoodieWriteClient: Async cleaner has been spawned. Waiting for it to finish"],
      [71, "TransactionManager: Transaction starting for Option{val=[==>20261020090011000__clean__INFLIGHT]}"],
      ...retries,
    ];
    const lead = await leadOf(logFile(lines));
    expect(lead).toMatchObject({ id: "async-service-awaits-lock", action: expect.stringContaining("thread dump") });
  });

  test("7364: the dump then shows the deadlock", async () => {
    const writer = [
      "org.apache.hudi.async.HoodieAsyncService.waitForShutdown",
      "org.apache.hudi.async.AsyncCleanerService.waitForCompletion",
    ];
    const cleaner = [
      "- parking to wait for  <0x0001> (a java.util.concurrent.locks.ReentrantReadWriteLock$NonfairSync)",
      "org.apache.hudi.client.transaction.lock.LockManager.lock",
      "org.apache.hudi.async.AsyncCleanerService.lambda$startService$0",
    ];
    const lead = await leadOf(
      dumpFile(thread("main", writer, { owns: ["0x0001"] }), thread("pool-9-thread-1", cleaner)),
    );
    expect(lead.title).toBe("Deadlock: `main` and `pool-9-thread-1` wait for one another.");
  });

  test("6226: a two-minute job that takes an hour queues for the lock", async () => {
    const lead = await leadOf(logFile([...started, ...write(10, { lock: 3480 }), ...stopped(3560)]));
    expect(lead).toMatchObject({ id: "lock-wait", gainMs: 3_480_000 });
  });

  test("6226: from 1.0 each try logs an exception, which is no failure", async () => {
    const retry = [
      "RetryHelper: Task [acquire lock] failed. current retry number 1, will retry after 5000 ms.",
      "org.apache.hudi.exception.HoodieLockException: Unable to acquire the lock. Current lock owner information : job-7",
      "\tat org.apache.hudi.common.util.RetryHelper.start(RetryHelper.java:94)",
    ].join("\n");
    const lead = await leadOf(
      logFile([
        ...started,
        ...write(10).slice(0, 8),
        [70, "Writer: Async metadata indexing disabled"],
        [130, retry, "WARN"],
        [3600, retry, "WARN"],
      ]),
    );
    expect(lead).toMatchObject({ id: "lock-wait", detail: expect.stringContaining("job-7") });
  });

  const jetty = "org.apache.hudi.org.eclipse.jetty.util.thread.QueuedThreadPool$Runner.run";

  test("9826: a driver that never exits has left a timeline server open", async () => {
    const dump = dumpFile(
      thread("DestroyJavaVM", []),
      thread("qtp1-41", [jetty]),
      thread("dispatcher", ["a.B.run"], { daemon: true }),
    );
    expect((await leadOf(dump)).title).toMatch(/1 non-daemon thread of Hudi's timeline server: `qtp1-41`/);
  });

  test("8504: a forced dump names no daemons, so another is asked for", async () => {
    const forced = `Thread 4021: (state = BLOCKED)\n - ${jetty}() @bci=4, line=12 (Interpreted frame)\n`;
    const { lead, attribution, findings } = await diagnosed(scratchFile(forced));
    expect([lead, attribution.id]).toEqual([null, null]);
    expect(findings).toMatchObject([
      { detail: expect.stringContaining("timeline server"), action: expect.stringContaining("jstack -l") },
    ]);
  });

  test("5875: the same offset again and again is a checkpoint that does advance", async () => {
    const rounds = [0, 1, 2].flatMap((at) => [
      ...round(20 + at * 70, `orders,0:7,1:${at * 500}`),
      ...write(21 + at * 70, { writer: "StreamSync" }),
    ]);
    const { attribution, findings, lead } = await diagnosed(
      logFile([...started, ...round(5, "orders,0:7,1:0"), ...noNewData(6), ...rounds]),
    );
    expect([lead, attribution.id]).toEqual([null, null]);
    expect(findings[0].title).toBe(
      "HoodieStreamer's checkpoint changed 2 times, from `orders,0:7,1:0` to `orders,0:7,1:1000`.",
    );
  });

  test.each([
    ["6316", "org.apache.hudi.utilities.deltastreamer.HoodieMultiTableDeltaStreamer"],
    ["12047", "org.apache.hudi.utilities.streamer.HoodieMultiTableStreamer"],
  ])("%s: only the first table ingests under --continuous", async (_, main) => {
    const command = `spark-submit --class ${main} bundle.jar \\\n --props a.properties --config-folder conf --base-path-prefix s3://lake`;
    expect((await leadOf(scratchFile(`${command} --continuous`))).id).toBe("multi-table-continuous");
    expect(await leadOf(scratchFile(command))).toBeNull();
  });

  test("8217: async compaction slows the batches by its planning", async () => {
    const { eventLog } = recording("streamer-0.15.0");
    const { stages } = await phases(eventLog);
    const { start } = stages.find(({ step }) => step === "plan-compaction");
    expect((await leadOf(pausedAt(eventLog, start + 1))).id).toBe("async-service-planned-in-writer");
  });

  test("8925: with the event log alone, the sync is a candidate and the driver log is asked for", async () => {
    const { eventLog } = recording("cow-simple-1.2.0");
    const { operations } = await phases(eventLog);
    expect(await leadOf(pausedAt(eventLog, operations[0].end - 1))).toMatchObject({
      id: "unexplained-driver-time",
      detail: expect.stringContaining("syncing the catalog"),
      action: expect.stringContaining("driver's log"),
    });
  });

  test("11273: hours of compaction on Copy-on-Write are the metadata table's", async () => {
    const instant = `${instantAt(10)}001`;
    const lines = [
      ...started,
      ...write(10),
      [
        80,
        "HoodieBackedTableMetadataWriter: Async metadata indexing disabled and following partitions already initialized: [files]",
      ],
      [81, `HoodieBackedTableMetadataWriter: Compaction is scheduled for timestamp ${instant}`],
      [
        81,
        `HoodieActiveTimeline: Create new file for toInstant ?s3://lake/orders/.hoodie/metadata/.hoodie/${instant}.compaction.inflight`,
      ],
      [18_000, "BaseHoodieTableServiceClient: Compacted successfully on commit 1"],
      [18_001, "HoodieBackedTableMetadataWriter: All the table services operations on MDT completed successfully"],
      ...stopped(18_100),
    ];
    expect((await leadOf(logFile(lines))).title).toMatch(/4h 58m .* compacting the metadata table/);
  });

  /** As `aws s3 ls --recursive` prints the table. */
  function listingOf({ root }) {
    const rows = readdirSync(root, { recursive: true }).flatMap((path) => {
      const stat = statSync(join(root, path));
      return stat.isFile() ? `${stat.mtime.toISOString().slice(0, 19).replace("T", " ")} ${stat.size} t/${path}\n` : [];
    });
    return scratchFile(rows.join(""));
  }

  function writes(history, count) {
    for (let at = 0; at < count; at++) history.wait(30).write({ group: `g${at % 3}` });
    return history;
  }

  test("6056: a metadata table that never compacts waits for a pending instant", async () => {
    const history = writes(new History({ metadata: true }), 2);
    const pending = history.tick();
    for (const state of ["commit.requested", "inflight"]) history.put(`.hoodie/${pending}.${state}`);
    const { findings, attribution } = await diagnosed(listingOf(writes(history, 60)));
    expect(JSON.stringify([attribution, findings[0]])).toContain(pending);
  });

  test("8567: compaction and archival stop behind a compaction left inflight", async () => {
    const history = writes(new History({ mor: true }), 6);
    const pending = history.tick();
    for (const state of ["requested", "inflight"]) history.put(`.hoodie/${pending}.compaction.${state}`);
    const { findings, attribution } = await diagnosed(listingOf(writes(history, 80)));
    expect(JSON.stringify([attribution, findings[0]])).toContain(pending);
  });

  test("18071: a Flink table in append mode has nothing to compact", async () => {
    const history = new History({ mor: true });
    for (let at = 0; at < 12; at++) history.write({ group: `g${at}`, operation: "INSERT" });
    const config = scratchFile(
      "CREATE TABLE t (id INT) WITH ('connector' = 'hudi', 'table.type' = 'MERGE_ON_READ', 'write.operation' = 'insert');",
    );
    const { attribution, findings, checked } = await diagnosed(history.root, config);
    expect([attribution.id, ...findings.map(({ id }) => id)]).toEqual([null, "flink-small-files", "flink-append-mode"]);
    expect(checked).toContainEqual({ id: "compaction", status: "clear" });
  });

  test("a stall that no evidence shows gets a request for a thread dump", async () => {
    const { lead, requests } = await diagnosed(
      logFile([
        ...started,
        [2, "BlockManager: Initialized BlockManager: BlockManagerId(driver, h, 1, None)"],
        ...write(10),
      ]),
    );
    expect(lead).toBeNull();
    expect(requests.map(({ text }) => text)).toContainEqual(expect.stringContaining("thread dump"));
  });
});
