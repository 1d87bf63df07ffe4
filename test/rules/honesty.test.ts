// What was not examined is not passed, a guess is not called probable, and our own trouble is not the table's.
import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { describe, expect, test } from "vitest";
import { diagnose } from "../../src/api/diagnose.js";
import { open } from "../../src/io/open.js";
import { openTable } from "../../src/readers/hudi/table.js";
import { view as diagnosisView } from "../../src/render/views/diagnose.js";
import { view as healthView } from "../../src/render/views/table-health.js";
import { tableLine } from "../../src/reports/sweep/line.js";
import { assessHealth } from "../../src/reports/table/health/assess.js";
import { History } from "../support/history.js";
import { recording } from "../support/recordings.js";

const PROPERTIES = ".hoodie/hoodie.properties";
const configOf = (table, lines) => table.put(".writer.properties", `hoodie.table.name=t\n${lines.join("\n")}\n`);

test("of several tables, a diagnosis examines each", async () => {
  const [sound, damaged] = [new History().times(2), new History().times(2)];
  damaged.put(PROPERTIES, "hoodie.table.name=other\nhoodie.table.checksum=1\n");
  const { verdict } = diagnosisView(await diagnose([sound.root, damaged.root]));
  expect(verdict).toEqual({
    text: expect.stringContaining("In `other`: hoodie.properties has a checksum"),
    tone: "bad",
  });
});

test("a table whose partitions cannot be listed is not healthy", async () => {
  const table = await openTable(await open(new History().times(2).root));
  table.partition = () => Promise.reject(new Error("denied"));
  table.partitions = () => {
    throw new Error("denied");
  };
  expect(await assessHealth(table)).toMatchObject({ overallStatus: "SKIPPED", blocker: null });
});

describe("a table with 25 delta commits and no compaction", () => {
  const table = () => new History({ mor: true }).times(25);

  test("leads with that, and does not sweep as healthy", async () => {
    const report = await table().health();
    expect(healthView(report, {}).verdict.text).toMatch(/24 log files wait for a compaction, all in one file group/);
    expect(tableLine("t", report)).toMatchObject({ status: "SKIPPED", unsettled: ["compaction"] });
  });

  test("is a fact in a diagnosis, ahead of the doubt about its settings", async () => {
    const { findings } = await diagnose([table().root]);
    expect(findings).toMatchObject([{ id: "log-backlog" }, { id: "compaction", unconfirmed: true }]);
  });

  test("is why nothing is cleaned", async () => {
    const { lead, attribution, steps } = await diagnose([table().root], { symptom: "no-cleaning" });
    expect([lead.id, attribution.id, steps]).toEqual(["cleaner-awaits-compaction", null, []]);
  });
});

test("a cleaner that is switched off leads, and one with nothing to do is no fault", async () => {
  const table = new History().append(20);
  const asked = (...lines) => diagnose([table.root, configOf(table, lines)], { symptom: "no-cleaning" });
  const off = await asked("hoodie.clean.automatic=false", "hoodie.datasource.write.operation=upsert");
  expect([off.lead.title, off.attribution.id]).toEqual([expect.stringContaining("hoodie.clean.automatic"), null]);
  expect((await asked("hoodie.datasource.write.operation=upsert")).attribution.id).toBe("HUDI-RCA-037");
});

test.each([
  ["stale-reads", false],
  ["stale-reads", true],
  ["wrong-timestamps", false],
])("a healthy table gives no probable cause of %s (Merge-on-Read: %s)", async (symptom, mor) => {
  const { attribution, candidates } = await diagnose([new History({ mor }).times(3).root], { symptom });
  expect(attribution.id).toBeNull();
  expect(candidates[0].id).toBe("HUDI-RCA-009");
});

describe("hoodie.properties", () => {
  const WHOLE = [
    "hoodie.table.name=t",
    `hoodie.table.checksum=${crc32(".t")}`,
    "hoodie.table.version=6",
    "hoodie.timeline.layout.version=1",
    "hoodie.table.recordkey.fields=id\n",
  ].join("\n");
  const checked = (main, backup) => {
    const table = new History().times(2);
    table.put(PROPERTIES, main);
    if (backup) table.put(`${PROPERTIES}.backup`, backup);
    return table.check("properties");
  };

  test("cut at any byte beside its backup, is a fault whose remedy keeps the backup", async () => {
    for (let length = 0; length < WHOLE.length - 1; length += 3) {
      const { status, action } = await checked(WHOLE.slice(0, length), WHOLE);
      expect([length, status]).toEqual([length, "UNHEALTHY"]);
      expect(action).toMatch(/aside.*Do not run `table recover-configs`/);
    }
  });

  test("cut short, is in the headline of a diagnosis", async () => {
    const table = new History().times(2);
    table.put(PROPERTIES, WHOLE.slice(0, 60));
    table.put(`${PROPERTIES}.backup`, WHOLE);
    const { verdict } = diagnosisView(await diagnose([table.root]));
    expect(verdict).toEqual({ text: expect.stringContaining("hoodie.properties is cut short"), tone: "bad" });
  });

  test("cut short with no backup, is a fault if it has lost the table's version", async () => {
    expect((await checked(WHOLE.slice(0, WHOLE.indexOf("hoodie.table.version")))).summary).toMatch(/is cut short/);
  });

  test.each(["cow-simple-0.14.0", "cow-simple-1.2.0"])(
    "of %s, cut at any line end with no backup, is not called sound",
    async (name) => {
      const lines = readFileSync(`${recording(name).table()}/${PROPERTIES}`, "utf8").split(/(?<=\n)/);
      const statuses = [];
      for (let kept = 1; kept <= lines.length; kept++)
        statuses.push((await checked(lines.slice(0, kept).join(""))).status);
      expect(statuses.indexOf("HEALTHY")).toBe(lines.length - 1);
    },
  );

  test("whose checksum was deleted, is in doubt and not at fault", async () => {
    const edited = `#Updated at 2026-10-20T09:15:02Z\nhoodie.table.type=COPY_ON_WRITE\n${WHOLE.replace(/.*checksum.*\n/, "")}`;
    expect(await checked(edited)).toMatchObject({ status: "SKIPPED", summary: expect.stringContaining("no checksum") });
  });

  test("that lost its timeline layout, is in doubt and not at fault", async () => {
    const cut = `#Updated at 2026-10-20T09:15:02Z\nhoodie.table.type=COPY_ON_WRITE\n${WHOLE.replace(/.*layout.*\n/, "")}`;
    expect(await checked(cut)).toMatchObject({ status: "SKIPPED", summary: expect.stringContaining("layout") });
  });

  test("cut inside a later line with no backup, is not called sound", async () => {
    const { status, summary } = await checked(
      `#Updated at 2026-10-20T09:15:02Z\nhoodie.table.type=COPY_ON_WRITE\n${WHOLE.slice(0, -12)}`,
    );
    expect([status, summary]).toEqual(["SKIPPED", expect.stringContaining("middle of a line")]);
  });

  test.each([
    ["a key was added", `${WHOLE}hoodie.table.metadata.partitions=\n`, WHOLE],
    ["the version changed", WHOLE.replace("=6", "=5").replace(/.*recordkey.*\n/, ""), WHOLE],
    ["only the last line end is lost", WHOLE.trimEnd(), WHOLE],
    ["the backup is the one that is cut", WHOLE, WHOLE.slice(0, 60)],
  ])("is sound when %s", async (_, main, backup) => {
    expect((await checked(main, backup)).status).toBe("HEALTHY");
  });

  test("that storage refuses is neither damaged nor passed", async () => {
    const { root } = new History().times(2);
    const folder = await open(root);
    const file = folder.file("any");
    const prototype = Object.getPrototypeOf(file);
    const { read } = prototype;
    prototype.read = function (...range) {
      return this.name === "hoodie.properties" ? Promise.reject(new Error("denied")) : read.apply(this, range);
    };
    try {
      const health = await assessHealth(await openTable(folder), { checks: ["properties"] });
      expect(health).toMatchObject({
        overallStatus: "SKIPPED",
        blocker: null,
        warnings: [expect.stringMatching(/denied/)],
      });
      const report = await diagnose([root]);
      expect([report.findings, diagnosisView(report).verdict.tone]).toEqual([[], "warn"]);
    } finally {
      prototype.read = read;
    }
  });
});
