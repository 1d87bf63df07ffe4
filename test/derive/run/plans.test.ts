import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDescription, resolveTables } from "../../../src/derive/run/descriptions.js";
import { parseCommand, scannedTable } from "../../../src/derive/run/plans.js";

const save = (source, options) =>
  `== Physical Plan ==\nExecute SaveIntoDataSourceCommand (1)\n\n(2) SaveIntoDataSourceCommand\nArguments: ${source}@1a2b, ${options}, Append\n`;
const HUDI = "org.apache.hudi.DefaultSource";

test.each([
  "[path=s3://lake/orders, hoodie.datasource.write.operation=UPSERT, hoodie.datasource.write.recordkey.field=a, b]",
  "Map(path -> s3://lake/orders, hoodie.datasource.write.operation -> UPSERT, hoodie.datasource.write.recordkey.field -> a, b)",
  "[path=s3://lake/orders, hoodie.datasource.write.operation=UPSERT, hoodie.datasource.write.recordkey.field=a, b, ... 9 more fields]",
])("reads the options in %s", (options) => {
  expect(parseCommand(save(HUDI, options))).toMatchObject({
    type: "upsert",
    path: "s3://lake/orders",
    options: [
      ["hoodie.datasource.write.operation", "UPSERT"],
      ["hoodie.datasource.write.recordkey.field", "a, b"],
    ],
  });
});

test("an operation that the options do not name is unknown, and another format is no command", () => {
  expect(parseCommand(save(HUDI, "[path=/t]")).type).toBeNull();
  expect(parseCommand(save("org.apache.spark.sql.delta.sources.DeltaDataSource", "[path=/hudi]"))).toBeNull();
});

test.each([
  ["Tagging: orders", { table: "orders", module: null, onMetadata: false }],
  ["HoodieWriteHelper:Tagging: orders", { table: "orders", module: "HoodieWriteHelper" }],
  ["Building workload profile:orders_metadata", { table: "orders", onMetadata: true }],
  [
    "FSUtils:Parallel listing paths s3://b/t/.hoodie/.temp/20261020091502113/MARKERS0",
    { path: "s3://b/t", instant: "20261020091502113" },
  ],
  ["Upserting at 00000000000000010 into metadata table t_metadata", { instant: null, table: "t", onMetadata: true }],
])("reads the description %s", (description, label) => {
  const read = parseDescription(description);
  resolveTables([read]);
  expect(read).toMatchObject(label);
});

test("a job's own description is no label", () => {
  expect(["Tagging customers", ":", ""].map(parseDescription)).toEqual([null, null, null]);
});

test("any mix of a plan's parts is read without an error", () => {
  const parts = [
    save(HUDI, "[a=b"),
    "Execute CallProcedureHoodieCommand",
    "procedures.RunCleanProcedure@1, ProcedureArgs(true,{",
    "table=0",
    "},[",
    "])",
    ", ",
    "\n",
    "== Physical Plan ==",
    "Tagging:",
  ];
  const text = fc.array(fc.oneof(fc.constantFrom(...parts), fc.string())).map((pieces) => pieces.join(""));
  const property = fc.property(text, (plan) => {
    expect(parseCommand(plan)?.options ?? []).toBeInstanceOf(Array);
    expect(scannedTable(plan)).toHaveProperty("path");
    expect(parseDescription(plan)).not.toBeUndefined();
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
