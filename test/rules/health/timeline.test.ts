import { truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { History } from "../../support/history.js";
import { touchAll } from "../../support/tables.js";

const started = (action = "commit", options = {}) => {
  const table = new History().times(3);
  return [table, table.pending(action, options)];
};

describe("abandoned-write", () => {
  test("a write with no heartbeat is under way, then in doubt, then abandoned", async () => {
    const [table, instant] = started();
    expect(await table.wait(9).status("abandoned-write")).toBe("HEALTHY");
    expect(await table.wait(5).status("abandoned-write")).toBe("SKIPPED");
    expect(await table.wait(20).check("abandoned-write")).toMatchObject({ status: "UNHEALTHY", instant });
  });

  test("a new marker is a sign of life", async () => {
    const [table, instant] = started();
    table.wait(300).put(`.hoodie/.temp/${instant}/p/x.parquet.marker.CREATE`);
    expect(await table.status("abandoned-write")).toBe("HEALTHY");
  });

  test("a heartbeat decides, however long the write has run", async () => {
    const [table, instant] = started();
    table.wait(600).times(5).put(`.hoodie/.heartbeat/${instant}`);
    expect((await table.health()).pending).toMatchObject([{ heartbeat: "alive", writer: "alive", laterWrites: 5 }]);
    expect((await table.wait(11).health()).blocker).toMatchObject({
      check: "abandoned-write",
      pending: { heartbeat: "expired" },
    });
  });

  test("a copy's last write is not judged by today's date", async () => {
    const [table] = started();
    touchAll(table.root, table.wait(5000).now);
    expect(await table.wait(5000).status("abandoned-write")).toBe("SKIPPED");
  });

  test("Flink's open instant is no fault, and one that it passed by is", async () => {
    const [table] = started();
    table.put(".hoodie/.aux/ckp_meta/1.INFLIGHT");
    expect(await table.wait(600).status("abandoned-write")).toBe("HEALTHY");
    expect(await table.times(1).status("abandoned-write")).toBe("UNHEALTHY");
  });
});

describe("pending-plan", () => {
  const clustering = (padding = 0) => ({
    state: "requested",
    plan: { clusteringPlan: { inputGroups: [] }, padding: " ".repeat(padding) },
  });

  test("a plan may wait for ten writes", async () => {
    const [table, instant] = started("replacecommit", clustering());
    expect(await table.times(10).status("pending-plan")).toBe("HEALTHY");
    expect(await table.times(1).check("pending-plan")).toMatchObject({
      status: "UNHEALTHY",
      instant,
      action: expect.stringMatching(/Only a clustering run/),
    });
  });

  test("or for a day", async () => {
    const [table] = started("clean", { state: "requested" });
    expect(await table.wait(23 * 60).status("pending-plan")).toBe("HEALTHY");
    expect(await table.wait(120).status("pending-plan")).toBe("UNHEALTHY");
  });

  test("an oversized clustering plan is a fault at once", async () => {
    expect(await started("replacecommit", clustering(11 << 20))[0].check("pending-plan")).toMatchObject({
      status: "UNHEALTHY",
      pattern: "HUDI-RCA-022",
    });
  });

  test("a pending overwrite is a write, not a plan", async () => {
    expect((await started("replacecommit")[0].health()).pending).toMatchObject([{ kind: "write" }]);
  });
});

describe("rollback", () => {
  test("three failed writes in a row are a loop, until one succeeds", async () => {
    const table = new History().times(2);
    const fail = () => table.rollback(table.tick());
    expect(await table.times(2, fail).status("rollback")).toBe("HEALTHY");
    expect(await table.times(1, fail).status("rollback")).toBe("UNHEALTHY");
    expect(await table.times(1).status("rollback")).toBe("HEALTHY");
  });

  test("the cleaner's sweep of old failures is not", async () => {
    const table = new History();
    const failed = [table.tick(), table.tick(), table.tick()];
    expect(
      await table
        .times(2)
        .times(3, (index) => table.rollback(failed[index]))
        .status("rollback"),
    ).toBe("HEALTHY");
  });

  test("a compaction that is rolled back again and again is", async () => {
    const [table, instant] = started("compaction");
    table.times(3, () => table.times(1).rollback(instant));
    expect(await table.check("rollback")).toMatchObject({ status: "UNHEALTHY", instant });
  });

  test("a rollback that has gone quiet is stuck, and explains the write that it leaves pending", async () => {
    const [table] = started();
    const instant = table.pending("rollback");
    expect(await table.status("rollback")).toBe("HEALTHY");
    const { blocker } = await table.wait(200).health();
    expect(blocker).toMatchObject({
      check: "rollback",
      instant,
      pattern: "HUDI-RCA-027",
      chain: [{ check: "abandoned-write" }],
    });
  });

  test("a plan of megabytes comes from listing the table", async () => {
    expect((await started("rollback", { plan: " ".repeat(6 << 20) })[0].check("rollback")).pattern).toBe(
      "HUDI-RCA-021",
    );
  });
});

describe("markers", () => {
  const mark = (table, time) => table.put(`.hoodie/.temp/${time}/MARKERS.type`);

  test("those of a pending write, or of a few finished ones, are no fault", async () => {
    const table = new History().times(11);
    for (const time of [...table.writes.slice(1), table.pending("commit")]) mark(table, time);
    expect(await table.status("markers")).toBe("HEALTHY");
    mark(table, table.writes[0]);
    expect(await table.status("markers")).toBe("UNHEALTHY");
  });

  test("those of a write that was rolled back are", async () => {
    const table = new History().times(1);
    mark(table, table.tick());
    expect(await table.times(1).check("markers")).toMatchObject({ status: "UNHEALTHY", pattern: "HUDI-RCA-025" });
  });
});

describe("instant-files", () => {
  test.each([
    ["an empty", ""],
    ["a cut-off", '{"partitionToWr'],
  ])("%s commit file is named", async (_, content) => {
    const table = new History().times(3);
    expect(await table.status("instant-files")).toBe("HEALTHY");
    table.put(`.hoodie/${table.writes[1]}.commit`, content);
    const { blocker, checks } = await table.health();
    expect(blocker).toMatchObject({ check: "instant-files", instant: table.writes[1] });
    expect(checks.filter(({ status }) => status === "UNHEALTHY")).toHaveLength(1);
  });

  test("one that is only too large to read is not called damaged", async () => {
    const table = new History().times(3);
    truncateSync(table.put(`.hoodie/${table.writes[1]}.commit`, "{"), 2 ** 30 + 1);
    const { checks, warnings } = await table.health({ checks: ["instant-files"], fullScan: true });
    expect(checks[0].status).toBe("SKIPPED");
    expect(warnings).toEqual([expect.stringContaining("larger than 1.0 GiB")]);
  });

  test("an empty plan is named", async () => {
    expect(await started("clean", { plan: "" })[0].status("instant-files")).toBe("UNHEALTHY");
  });
});

describe("properties", () => {
  test("a missing file points to its backup, if there is one", async () => {
    const table = new History().times(1);
    expect(await table.status("properties")).toBe("HEALTHY");
    table.remove(".hoodie/hoodie.properties");
    expect(await table.check("properties")).toMatchObject({
      status: "UNHEALTHY",
      pattern: "HUDI-RCA-032",
      facts: { source: "none" },
    });
    table.put(".hoodie/hoodie.properties.backup", "hoodie.table.name=t\n");
    expect((await table.check("properties")).action).toMatch(/copy the backup/);
  });

  test("the metadata table's count too", async () => {
    const table = new History({ metadata: true }).times(1);
    table.put(".hoodie/metadata/.hoodie/hoodie.properties");
    expect((await table.check("properties")).summary).toBe("The metadata table's hoodie.properties is empty.");
  });
});
