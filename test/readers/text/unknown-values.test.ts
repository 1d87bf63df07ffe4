import { join } from "node:path";
import { expect, test } from "vitest";
import { checkConfig } from "../../../src/api/config.js";
import { diffSchemas } from "../../../src/api/schema.js";
import { diagnoseTexts } from "../../reports/diagnose/support.js";
import { scratch, scratchFile } from "../../support/scratch.js";

const SIZE = "hoodie.parquet.max.file.size";
const TYPE = "hoodie.datasource.write.table.type";

async function faultsIn(name, text) {
  const { findings } = await checkConfig([scratchFile(text, name)], { hudiVersion: "0.15.0" });
  return findings.filter(({ severity }) => severity !== "info").map(({ title }) => title);
}

test.each([
  ["job.sql", `set ${SIZE}=125829120; -- 120MB`],
  ["job.sql", `SET ${SIZE} = 125829120 /* 120MB */;`],
  ["app.conf", `${TYPE} = "MERGE_ON_READ" // cheap writes`],
  ["paste.txt", `hudi {\n  ${TYPE} = "MERGE_ON_READ"\n  ${SIZE} = 125829120 # 120MB\n}`],
  ["job.py", `size = 120\nsize *= 1024 * 1024\nopts = {"${SIZE}": size}`],
  ["job.py", `size = 120\nif big: size = 1 << 30\nopts = {"${SIZE}": size}`],
  ["job.py", `size = 120\nfor size in sizes:\n    opts = {"${SIZE}": size}`],
  ["job.py", `size = 120\nsize, limit = sizes()\nopts = {"${SIZE}": size}`],
  ["job.py", `kind = "tmp"\ndef write(df, kind):\n    opts = {"${TYPE}": kind}`],
  ["job.py", `def other():\n    kind = "tmp"\ndef write():\n    opts = {"${TYPE}": kind}`],
  ["job.py", `run(\n    kind="tmp",\n    opts={"${TYPE}": kind})`],
  ["job.py", `if big:\n    opts["${TYPE}"] = "MERGE_ON_READ"\nelse:\n    opts["${TYPE}"] = "COPY_ON_WRITE"`],
  ["Job.scala", `val kind = "tmp"\ndef write(kind: String) = df.write.option("${TYPE}", kind)`],
  ["writer.properties", `${SIZE}=%SIZE%\n${TYPE}=@table.type@`],
  ["stack.yaml", `hoodie.table.name: t\n${TYPE}: !Ref TableType`],
  ["writer.properties", "hoodie.write.markers.type=direct\nhoodie.bulkinsert.sort.mode=global_sort"],
])("a value that is right or cannot be known is no fault: %s %j", async (name, text) => {
  expect(await faultsIn(name, text)).toEqual([]);
});

test.each([
  ["job.sql", `set ${SIZE}=120MB; -- the default`, "not a whole number"],
  ["job.py", `def write():\n    size = "120MB"\n    opts = {"${SIZE}": size}`, "not a whole number"],
  ["job.py", `def write():\n    opts = {"${SIZE}": SIZE}\nSIZE = "120MB"`, "not a whole number"],
  ["writer.properties", `${TYPE}="MERGE_ON_READ"`, "not one of its values"],
  ["writer.properties", "hoodie.cleaner.policy.failed.writes=lazy", "upper case"],
  ["writer.properties", "hoodie.compact.inline.trigger.strategy=num_or_time", "upper case"],
  ["writer.properties", "hoodie.datasource.query.type=SNAPSHOT", "lower case"],
])("a value that is known to be wrong is a fault: %s %j", async (name, text, fault) => {
  expect((await faultsIn(name, text)).join()).toContain(fault);
});

const printed = (...columns) => `root\n${columns.map((column) => ` |-- ${column}\n`).join("")}`;

test.each([
  ["decimal(10,2)", "decimal", "unknown"],
  ["decimal", "decimal", "unknown"],
  ["decimal(10,2)", "decimal(10,0)", "rejected"],
])("a table's %s and a batch's %s", async (before, after, verdict) => {
  const dir = scratch({ a: printed(`fare: ${before}`), b: printed(`fare: ${after}`) });
  const report = await diffSchemas(join(dir, "a"), join(dir, "b"), { hudiVersion: "1.2.0" });
  expect(report.verdict).toBe(verdict);
});

test("the order of two unlabelled schemas decides nothing", async () => {
  const [wide, narrow] = [printed("id: string", "fare: double"), printed("id: string")];
  const ids = ({ findings }) => findings.map(({ id }) => id);
  for (const files of [
    { "a.txt": wide, "b.txt": narrow },
    { "a.txt": narrow, "b.txt": wide },
  ]) {
    const report = await diagnoseTexts(files);
    expect([ids(report), report.outcome]).toEqual([["schemas-not-compared"], "unclear"]);
  }
  expect(ids(await diagnoseTexts({ "a.txt": narrow, "table.txt": wide }))).toEqual(["column-dropped"]);
  expect(ids(await diagnoseTexts({ "batch.txt": narrow, "b.txt": wide }))).toEqual(["column-dropped"]);
  const stored = printed("_hoodie_commit_time: string", "id: string", "fare: double");
  expect(ids(await diagnoseTexts({ "a.txt": narrow, "b.txt": stored }))).toEqual(["column-dropped"]);
});
