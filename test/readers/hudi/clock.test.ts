import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { HOUR, MINUTE } from "../../../src/core/units.js";
import { wallTime } from "../../../src/readers/hudi/clock.js";
import { parseHeaderZone } from "../../../src/readers/hudi/zone.js";
import { copyOf, recordedTable, sketch, tableAt, touchAll } from "../../support/tables.js";

const timesOf = async (table) => (await table.instants()).map(({ start, end }) => [start, end]);

test("a writer in Los Angeles is placed on the real clock, with or without modification times", async () => {
  const original = await recordedTable("los-angeles-1.2.0");
  const [first] = await original.instants();
  expect(await original.clock()).toMatchObject({
    basis: "modification-times",
    offset: -8 * HOUR,
    trustsModified: true,
  });
  expect(Math.abs(first.end - first.files.completed.modified)).toBeLessThan(2000);

  const path = copyOf("los-angeles-1.2.0");
  touchAll(path, first.start + 3 * HOUR + MINUTE);
  const copy = await tableAt(path);
  expect(await copy.clock()).toMatchObject({ basis: "properties-header", trustsModified: false });
  expect(await timesOf(copy)).toEqual(await timesOf(original));
});

test.each([1, 15, 61, 24 * 60])("a layout 1 copy made %d minutes later has no durations", async (minutes) => {
  const path = copyOf("cow-simple-0.14.0");
  const original = await timesOf(await tableAt(path));
  expect(original.filter(([start, end]) => !(end > start))).toEqual([]);
  touchAll(path, original.at(-1)[1] + minutes * MINUTE);
  expect(await timesOf(await tableAt(path))).toEqual(original.map(([start]) => [start, null]));
});

test.each([
  ["keeps pace with a short history", [120, 126, 132]],
  ["meets part of it by chance", [1, 8, 9]],
])("a copy that %s does not show a zone", async (_, seconds) => {
  const names = ["00", "10", "20"].map((second) => `202601011200${second}000.commit.requested`);
  const path = sketch({ instants: names });
  names.forEach((name, at) => {
    const copied = Date.UTC(2026, 0, 1, 15, 45, seconds[at]) / 1000;
    utimesSync(join(path, ".hoodie", name), copied, copied);
  });
  expect(await (await tableAt(path)).clock()).toMatchObject({ offset: 0, trustsModified: false });
});

test("modification times outrank a header from another zone", async () => {
  const file = join(copyOf("cow-simple-0.14.0"), ".hoodie/hoodie.properties");
  writeFileSync(
    file,
    `#Properties saved on 2026-01-01T00:00:00Z\n#Thu Jan 01 09:00:00 JST 2026\n${readFileSync(file)}`,
  );
  expect(await (await tableAt(join(file, ".."))).clock()).toMatchObject({ basis: "modification-times", offset: 0 });
});

test("a writer in India is found from modification times alone", async () => {
  const path = sketch({ instants: ["20260101120000000.commit.requested", "20260101120000000.commit"] });
  const start = Date.UTC(2026, 0, 1, 6, 30);
  utimesSync(join(path, ".hoodie/20260101120000000.commit.requested"), start / 1000 + 1, start / 1000 + 1);
  utimesSync(join(path, ".hoodie/20260101120000000.commit"), start / 1000 + 90, start / 1000 + 90);
  expect(await timesOf(await tableAt(path))).toEqual([[start, start + 90_000]]);
});

test("a commit across the change to summer time keeps its length", async () => {
  const properties = "#Updated at 2026-01-01T17:00:00Z\n#Thu Jan 01 12:00:00 EST 2026\nhoodie.table.version=8";
  const [[start, end]] = await timesOf(
    await tableAt(sketch({ properties, instants: ["timeline/20260308015900000_20260308030100000.commit"] })),
  );
  expect([start, end - start]).toEqual([Date.UTC(2026, 2, 8, 6, 59), 2 * MINUTE]);
});

test.each([
  [["#Updated at 2026-01-01T00:00:00Z", "#Thu Jan 01 08:00:00 CST 2026"], "UTC+08:00"],
  [["#Updated at 2026-01-01T06:00:00Z", "#Thu Jan 01 00:00:00 CST 2026"], "America/Chicago"],
  [["#Properties saved on Thu Jan 01 00:00:00 CST 2026", "#Thu Jan 01 00:00:00 CST 2026"], undefined],
  [["#Wed Jul 01 00:00:00 PDT 2020"], "America/Los_Angeles"],
  [["#a comment"], undefined],
])("the header %j gives %s", (header, name) => {
  expect(parseHeaderZone(header)?.name).toBe(name);
});

test.each([
  ["20260102030405", Date.UTC(2026, 0, 2, 3, 4, 5)],
  ["20260102030405006001", Date.UTC(2026, 0, 2, 3, 4, 5, 6)],
  ["00000000000000010", null],
  ["100", null],
])("the instant time %s", (time, wall) => {
  expect(wallTime(time)).toBe(wall);
});
