import { expect, test } from "vitest";
import { parseCommandLine } from "../../../src/readers/text/config/parse.js";
import { gather, logged, START, thrown } from "./samples.js";

const pairs = (config) => Object.fromEntries(config.settings.map(({ key, value }) => [key, value]));
const configOf = async (text) => (await gather(text, "in")).configs[0];
const [NAME, KEYS] = ["hoodie.table.name", "hoodie.datasource.write.recordky.field"];

test.each(
  Object.entries({
    properties: `# hoodie.old=1\n${NAME}=trips\n${KEYS} = a,\\\n  b\n`,
    "properties under a title": `\ufeffhoodie.properties:\r\n\r\n${NAME}=trips\r\n${KEYS}=a,b  \r\n`,
    "hudi-defaults.conf": `${NAME}   trips\n${KEYS} a,b`,
    "SET statements": `SET ${NAME}=trips;\nset ${KEYS}='a,b';`,
    "a Markdown table": `| Key | Value |\n|---|---|\n| \`${NAME}\` | trips |\n| ${KEYS} | a,b |`,
    JSON: JSON.stringify({ options: { [NAME]: "trips", [KEYS]: "a,b" } }, null, 2),
    "nested JSON": JSON.stringify({ hoodie: { table: { name: "trips" }, "datasource.write.recordky.field": "a,b" } }),
    "flat YAML": `job:\n  options:\n    ${NAME}: "trips" # the name\n    ${KEYS}: a,b`,
    "nested YAML": "My config\n\nhoodie:\n  table:\n    name: trips\n  datasource.write:\n    recordky.field: [a, b]",
    "a Python dict": `name = 'trips'\noptions = {\n  '${NAME}': name,\n  # 'hoodie.old': 1,\n  '${KEYS}': 'a,b',\n}`,
    "option calls": `df.write.format("hudi").option(HoodieWriteConfig.TBL_NAME.key(), "trips")\n  .option("${KEYS}",\n "a,b").save(path)`,
    "typographic quotes": `{ “${NAME}”: “trips”, ‘${KEYS}’: ‘a,b’ }`,
    "a Markdown list": `- \`${NAME}\`: \`trips\`\n- ${KEYS}: a,b`,
    "code with comments": `/**\n * .option("hoodie.old", "1")\n */\nw.option("${NAME}", "trips") // .option("hoodie.old", "2")\n.option("${KEYS}", "a,b")`,
    "a notebook": JSON.stringify(
      { cells: [{ cell_type: "code", source: ["o = {\n", `  "${NAME}": "trips",\n`, `  "${KEYS}": "a,b"}`] }] },
      null,
      1,
    ),
    "a Scala map": `Map("${NAME}" -> "trips", "${KEYS}" -> "a,b")`,
    flags: `run --hoodie-conf ${NAME}=trips \\\n  --hoodie-conf "${KEYS}=a,b"`,
    "flags in JSON": JSON.stringify({ Args: ["--hoodie-conf", `${NAME}=trips`, "--hoodie-conf", `${KEYS}=a,b`] }),
    "flags in YAML": `arguments:\n  - --hoodie-conf\n  - ${NAME}=trips\n  - "--hoodie-conf"\n  - "${KEYS}=a,b"`,
    "a start-up log": `${START}${logged("INFO", "HoodieStreamer: Creating Hudi Streamer with configs:")}${KEYS}: a,b\n${NAME}: trips\n\n${START}`,
    "an old start-up log": logged(
      "INFO",
      `HoodieDeltaStreamer: Creating delta streamer with configs : {${KEYS}=a,b, ${NAME}=trips}`,
    ),
  }),
)("%s", async (_, text) => {
  const config = await configOf(text);
  expect(pairs(config)).toEqual({ [NAME]: "trips", [KEYS]: "a,b" });
  expect(config.settings).toHaveLength(2);
});

test("each setting has its line, and code is not taken for a value", async () => {
  const config = await configOf(`opts = {\n  "hoodie.a": True,\n  "hoodie.b": args["b"],\n  "hodie.c": f"{x}"}`);
  expect(config.settings).toEqual([{ key: "hoodie.a", value: "true", origin: expect.stringMatching(/in line 2$/) }]);
  expect(config.unresolved.map(({ key }) => key)).toEqual(["hoodie.b", "hodie.c"]);
});

test.each([
  ["128 * 1024 * 1024", "134217728"],
  ["str(2 * 1024)", "2048"],
  ["(120L * 1024).toString", "122880"],
  ["1_000_000", "1000000"],
  ["LIMIT", "2048"],
  ['"s3://b/*/#x" # the path', "s3://b/*/#x"],
  ['"\\u00e9"', "é"],
  ["HoodieTableType.MERGE_ON_READ.name()", "MERGE_ON_READ"],
  ["','.join(columns)", undefined],
  ["'a' if first else 'b'", undefined],
  ["'%s' % n", undefined],
  ['"a."\n  "b"', undefined],
  ["2 * cores", undefined],
])("the expression %s has the value %s", async (expression, value) => {
  const config = await configOf(`LIMIT = 2 * 1024  # bytes\no = {\n  "hoodie.a": ${expression}\n  , "hoodie.b": "b"}`);
  expect(pairs(config)).toEqual({ "hoodie.a": value, "hoodie.b": "b" });
  expect(config.unresolved).toHaveLength(value === undefined ? 1 : 0);
});

test("a key with one value in each of two dicts is unknown, and with two in one dict is set twice", async () => {
  const config = await configOf(`first = {"hoodie.a": 1, "hoodie.b": 1, "hoodie.b": 2}\nlater = {"hoodie.a": 2}`);
  expect(config.settings.map(({ key }) => key)).toEqual(["hoodie.b", "hoodie.b"]);
  expect(config.unresolved.map(({ key }) => key)).toEqual(["hoodie.a", "hoodie.a"]);
});

test("HoodieStreamer's settings are found anywhere in a log", async () => {
  const startUp = logged("INFO", "HoodieStreamer: Creating Hudi Streamer with configs:");
  const config = await configOf(`${START.repeat(30_000)}${startUp}${NAME}: trips\n\n${START}`);
  expect(config.settings).toEqual([{ key: NAME, value: "trips", origin: expect.stringMatching(/line 30002$/) }]);
});

test("settings are found far into a text", async () => {
  const config = await configOf(`${"Some words of no interest.\n".repeat(50_000)}${NAME}=trips\n`);
  expect(config.settings).toEqual([{ key: NAME, value: "trips", origin: expect.stringMatching(/line 50001$/) }]);
});

test("of Flink's clauses, only Hudi's", async () => {
  const config = await configOf(`CREATE TABLE a (id INT) WITH ('connector' = 'kafka', 'scan.mode' = 'x');
CREATE TABLE b (id INT) WITH (\n  'connector' = 'hudi', -- the sink\n  'table.type' = 'MERGE_ON_READ'\n);`);
  expect(pairs(config)).toEqual({ connector: "hudi", "table.type": "MERGE_ON_READ" });
});

test("Spark SQL's short names", async () => {
  expect(
    pairs(await configOf("create table t (id int) using hudi tblproperties (type = 'mor', primaryKey = 'id')")),
  ).toEqual({
    "hoodie.datasource.write.table.type": "MERGE_ON_READ",
    "hoodie.datasource.write.recordkey.field": "id",
  });
});

test("a writer's config and hoodie.properties in one paste", async () => {
  const { configs } = await gather(
    `${NAME}=a\nhoodie.datasource.write.operation=upsert\n\nThe table:\n${NAME}=b\nhoodie.table.version=6`,
  );
  expect(configs.map((config) => [config.kind, pairs(config)[NAME]])).toEqual([
    ["writer-config", "a"],
    ["table-properties", "b"],
  ]);
});

test("keys that a log or an exception quotes are no config", async () => {
  const conflict = thrown(
    "org.apache.hudi.exception.HoodieException: Config conflict(key\tcurrent value\texisting value):\nhoodie.table.name:\ta\tb",
  );
  expect(
    (await gather(logged("WARN", "HoodieWriteConfig: Increase hoodie.keep.min.commits=3") + conflict)).configs,
  ).toEqual([]);
});

test("HoodieStreamer's command line, as YARN passes it on", () => {
  const args = ["--target-table", "trips", "--op", "BULK_INSERT", "--continuous", "--hoodie-conf", "hoodie.a=b=c"];
  const command = `ApplicationMaster --class org.apache.hudi.utilities.streamer.HoodieMultiTableStreamer --arg ${args.join(" --arg ")}`;
  const config = parseCommandLine(command, "the log");
  expect(pairs(config)).toEqual({
    "hoodie.datasource.write.operation": "bulk_insert",
    "hoodie.a": "b=c",
  });
  expect(config.streamer).toMatchObject({ multiTable: true, flags: { continuous: "true" } });
  expect(parseCommandLine("SparkSubmit --conf spark.a=b --class Job job.jar", "the log")).toBeNull();
});

test.each([
  '{"DefaultArguments":{"--conf":"spark.speculation=false --conf spark.executor.cores=1"}}',
  "spark-submit --executor-cores 1 --conf spark.executor.cores=4 job.py",
  'kind: SparkApplication\nspec:\n  sparkConf:\n    "spark.speculation": "false"\n  executor:\n    cores: 1\n',
])("an executor has one core in %s", async (text) => {
  expect(pairs(await configOf(text))["spark.executor.cores"]).toBe("1");
});
