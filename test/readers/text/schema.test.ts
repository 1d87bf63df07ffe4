import { expect, test } from "vitest";
import { InputError } from "../../../src/core/errors.js";
import { gatherEvidence } from "../../../src/evidence/gather.js";
import { parseSchemas } from "../../../src/readers/text/schema/parse.js";
import { recording } from "../../support/recordings.js";
import { scratchFile } from "../../support/scratch.js";

const optional = (name, type) => ({ name, type: ["null", type], default: null });
const field = (name, type, nullable = true) => ({ name, type, nullable });
const AVRO = {
  type: "record",
  name: "trip",
  fields: [
    { name: "id", type: "long" },
    optional("fare", { type: "fixed", name: "f", size: 6, logicalType: "decimal", precision: 12, scale: 2 }),
    optional("stops", {
      type: "array",
      items: ["null", { type: "record", name: "s", fields: [optional("tip", "f")] }],
    }),
    optional("tags", { type: "map", values: ["null", { type: "long", logicalType: "timestamp-micros" }] }),
  ],
};
const SPARK = {
  type: "struct",
  fields: [
    field("id", "long", false),
    field("fare", "decimal(12,2)"),
    field("stops", {
      type: "array",
      elementType: { type: "struct", fields: [field("tip", "decimal(12,2)")] },
      containsNull: true,
    }),
    field("tags", { type: "map", keyType: "string", valueType: "timestamp", valueContainsNull: true }),
  ],
};
const LIST = "`id` BIGINT NOT NULL, fare DECIMAL(12, 2) COMMENT 'a, b', stops ARRAY<STRUCT<tip: decimal(12,2)>>";
const DECIMAL = { kind: "decimal", precision: 12, scale: 2 };

test.each(
  Object.entries({
    Avro: `The schema:\r\n${JSON.stringify(AVRO, null, 2)}`,
    "a registry's answer": JSON.stringify({ id: 1, schema: JSON.stringify(AVRO) }),
    "Spark JSON": JSON.stringify(SPARK),
    "a column list": `${LIST}, tags MAP<STRING, TIMESTAMP>`,
    "Hive DDL": `CREATE EXTERNAL TABLE db.t (${LIST})\nPARTITIONED BY (tags map<string,timestamp>)`,
    "Flink DDL": `create table t (\n id BIGINT PRIMARY KEY NOT ENFORCED, -- the key\n fare DECIMAL(12,2), stops ARRAY<ROW<tip DECIMAL(12,2)>>,
 tags MAP<VARCHAR(9), TIMESTAMP(6)>, p AS PROCTIME(), WATERMARK FOR x AS x) PARTITIONED BY (id)`,
    "Python's StructType": `StructType([StructField('id', LongType(), False), StructField('fare', DecimalType(12,2), True), StructField('stops', ArrayType(StructType([StructField('tip', DecimalType(12,2), True)]), True), True), StructField('tags', MapType(StringType(), TimestampType(), True), True)])`,
    "Scala's StructType": `res0: org.apache.spark.sql.types.StructType = StructType(StructField(id,LongType,false),StructField(fare,DecimalType(12,2),true),StructField(stops,ArrayType(StructType(List(StructField(tip,DecimalType(12,2),true))),true),true),StructField(tags,MapType(StringType,TimestampType,true),true))`,
    printSchema: `root
 |-- id: long (nullable = false)
 |-- fare: decimal(12,2) (nullable = true)
 |-- stops: array (nullable = true)
 |    |-- element: struct (containsNull = true)
 |    |    |-- tip: decimal(12,2) (nullable = true)
 |-- tags: map (nullable = true)
 |    |-- key: string
 |    |-- value: timestamp (valueContainsNull = true)`,
  }),
)("%s", async (_, text) => {
  expect((await gatherEvidence([scratchFile(text)])).schemas[0].columns).toMatchObject([
    field("id", { kind: "long" }, false),
    field("fare", DECIMAL),
    field("stops", { kind: "array", elementNullable: true, element: { columns: [field("tip", DECIMAL)] } }),
    field("tags", { key: { kind: "string" }, value: { kind: "timestamp", unit: "micros" }, valueNullable: true }),
  ]);
});

const DESCRIBED =
  "+--+\n|col_name|    data_type|comment|\n+--+\n|      id|       bigint|   NULL|\n|fare|decimal(12,2)|a, b|\n";

test.each([
  `${DESCRIBED}|# Partition Information|||\n|id|bigint|NULL|`,
  "id                  \tbigint              \t\nfare\tdecimal(12,2)\t\nTime taken: 1 seconds",
  "[('id', 'bigint'),\n ('fare', 'decimal(12,2)')]",
  "DataFrame[id: bigint, fare: decimal(12,2)]",
  '{"type":"record","fields":[{"name":"id","type":["null","long"]},{"name":"fare","type":["null",{"type":"bytes","logicalType":"decimal","precision":"12","scale":"2"}]}]}',
])("as a session shows it: %s", async (text) => {
  const { schemas } = await gatherEvidence([scratchFile(text)]);
  expect(schemas).toMatchObject([{ columns: [field("id", { kind: "long" }), field("fare", DECIMAL)] }]);
});

test.each([`${DESCRIBED}only showing top 2 rows`, `${DESCRIBED}|a|struct<b:int,c...|NULL|`])(
  "a schema that show() cut short is refused",
  (text) => expect(gatherEvidence([scratchFile(text)])).rejects.toThrow("cut short"),
);

test("a name keeps its combining marks", () => {
  expect(parseSchemas("zoe\u0308 int, b int", "in")[0].columns[0]).toMatchObject(field("zoe\u0308", { kind: "int" }));
});

test("the two schemas in a driver's failure", async () => {
  const { schemas } = await gatherEvidence([recording("dropped-column-1.2.0").driverLog]);
  expect(schemas.map(({ role, columns }) => [role, columns.length])).toEqual([
    ["incoming", 8],
    ["table", 9],
  ]);
});

test.each([
  "CREATE TABLE t (id INT, name STR",
  JSON.stringify(AVRO).slice(0, 150),
  "The date is wrong, it seems.",
  "|id|date|\n|1|2|",
  "StructType([StructField('a', LongType(), True), Str",
])("no schema in: %s", (text) => expect(parseSchemas(text, "in")).toEqual([]));

test("endless nesting is refused", () => {
  expect(() => parseSchemas(`a ${"array<".repeat(10_000)}`, "in")).toThrow(InputError);
});
