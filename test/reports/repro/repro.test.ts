import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { repro } from "../../../src/api/repro.js";
import { patterns } from "../../../src/catalog/patterns.js";
import { reproduce, reproducibleIds } from "../../../src/reports/repro/reproduce.js";
import { literal } from "../../../src/reports/repro/script.js";
import { cli } from "../../support/cli.js";
import { settingsOf } from "../../support/observed.js";
import { recording } from "../../support/recordings.js";
import { REPRO_CASES } from "../../support/repro-cases.js";
import { scratch } from "../../support/scratch.js";

const WRITE = "hoodie.datasource.write.";
const NOTHING = {
  settings: [],
  tableProperties: [],
  tableColumns: null,
  incomingColumns: null,
  message: "",
  hudiVersion: null,
  sparkVersion: null,
};

function reproOf(name, options = {}) {
  const { files, options: own } = REPRO_CASES[name];
  const folder = scratch(files);
  return repro(
    Object.keys(files).map((file) => join(folder, file)),
    { ...own, ...options },
  );
}

test.each(Object.entries(REPRO_CASES))("%s gets a script", async (name, { id }) => {
  const { pattern, reproduction } = await reproOf(name);
  expect(pattern.id).toBe(id);
  expect(reproduction.script).toContain(`# ${id}`);
});

test("the cases cover every reproducible pattern", () => {
  expect([...new Set(Object.values(REPRO_CASES).map(({ id }) => id))]).toEqual(reproducibleIds());
});

test("every other pattern says why it has no script", () => {
  for (const { id } of patterns().filter((pattern) => !reproducibleIds().includes(pattern.id))) {
    expect(reproduce(id, NOTHING), id).toMatchObject({
      reproduction: null,
      whyNot: expect.stringMatching(/^[A-Z].{30}/),
    });
  }
});

test("a schema fault asks for the schemas that it lacks", () => {
  expect(reproduce("HUDI-RCA-003", NOTHING).whyNot).toContain("printSchema");
});

test.each(["changed-key-1.2.0", "dropped-column-1.2.0", "null-key-1.2.0", "retyped-column-0.15.0"])(
  "the script for %s has its columns and versions, and none of its paths",
  async (name) => {
    const { eventLog, driverLog, table } = recording(name);
    const { reproduction } = await repro([eventLog, driverLog, table()]);
    expect(reproduction.command).toContain(`hudi-spark3.5-bundle_2.12:${name.split("-").at(-1)} `);
    expect(reproduction.script).toContain('"name": "trip_id"');
    expect(reproduction.script).not.toMatch(/\/data|lake|trips/);
  },
);

test("the user's columns and types are kept, and their values are not", async () => {
  const { script } = (await reproOf("a dropped column")).reproduction;
  expect(script).toContain('{"name": "password", "type": "string", "nullable": True, "metadata": {}}');
  expect((await reproOf("a key in another letter case")).reproduction.script).toContain(
    '{"name": "gr\\u00f6\\u00dfe", "type": "short"',
  );
  expect(script).toContain('FIXED = {"values": {"total": None}}');
  expect((await reproOf("a timestamp with microseconds")).reproduction.script).not.toMatch(/2031|987654/);
});

test("a vendor's build gets Apache's release as a baseline", async () => {
  const { command, notes } = (
    await reproOf("a null key", { hudiVersion: "0.14.0-amzn-1", sparkVersion: "3.3.2-amzn-0" })
  ).reproduction;
  expect(command).toBe("spark-submit --packages org.apache.hudi:hudi-spark3.3-bundle_2.12:0.14.0 repro.py");
  expect(notes.join()).toContain("vendor");
});

const HOSTILE = [
  'MARK"]; import os; os.system("id") #',
  "MARK\n__import__('os')",
  "MARK`; drop table t; --",
  "s3://MARK/orders",
  "../../MARK",
  "AKIAMARK012345678901",
  "MARK\u001b[2J\u202e",
];

test.each(HOSTILE)("%j reaches no script, wherever the evidence has it", (text) => {
  const column = (name, type) => ({ name, type, nullable: true, hasDefault: null });
  const nested = (kind) => column("s", { kind: "struct", columns: [column(text, { kind })] });
  const keys = [
    "path",
    "hoodie.base.path",
    "hoodie.table.name",
    "hoodie.index.type",
    "hoodie.datasource.hive_sync.password",
  ]
    .concat(
      ["recordkey.field", "precombine.field", "keygenerator.class", "payload.class", "table.type"].map(
        (key) => WRITE + key,
      ),
    )
    .concat(["timestamp.type", "input.dateformat", "output.dateformat"].map((key) => `hoodie.keygen.timebased.${key}`));
  const known = {
    settings: settingsOf({
      ...Object.fromEntries(keys.map((key) => [key, text])),
      [`${WRITE}partitionpath.field`]: `p-${text}`,
    }),
    tableProperties: settingsOf({ "hoodie.table.recordkey.fields": `other-${text}` }),
    tableColumns: [column(text, { kind: "other", name: text }), column(`gone-${text}`, { kind: "int" }), nested("int")],
    incomingColumns: [column(text, { kind: "string" }), nested("boolean")],
    message: `for field: "${text}"\nRecordKey:\t${text}\tb\npartition field: ${text}`,
    hudiVersion: "1.2.0-MARK",
    sparkVersion: "3.5.1-MARK",
  };
  for (const id of reproducibleIds()) {
    const { reproduction } = reproduce(id, known);
    expect(JSON.stringify(reproduction), id).not.toMatch(/MARK|import os|drop table|s3:/);
    expect(reproduction.script, id).toMatch(/^[ -~\n]+$/);
  }
});

test("a script writes below its own temporary folder, and takes no path from outside", async () => {
  const { script } = (await reproOf("a null key")).reproduction;
  expect(script.match(/\.(?:save|load)\(\w+\)/g)).toEqual([".save(table)", ".load(table)"]);
  expect(script.match(/^ *(?:table|scratch) = .*/gm)).toEqual([
    "    table = (scratch / name).as_uri()",
    'scratch = pathlib.Path(tempfile.mkdtemp(prefix="hudi-repro-"))',
  ]);
  expect(script).not.toMatch(/argv|environ|rmtree|remove|overwrite/);
});

test("a string's literal reads back as that string", () => {
  const read = (text) =>
    JSON.parse(
      text.replace(/\\\\|\\U([\da-f]{8})/g, (whole, code) =>
        code ? String.fromCodePoint(Number.parseInt(code, 16)) : whole,
      ),
    );
  fc.assert(
    fc.property(
      fc.string({ unit: "binary" }),
      (text) => /^[ -~]+$/.test(literal(text)) && read(literal(text)) === text,
    ),
    { seed: 1 },
  );
});

test("the command prints the script alone, or writes it to a file that is no input", async () => {
  const cwd = scratch({ ...REPRO_CASES["a null key"].files, "table/.hoodie/hoodie.properties": "" });
  const run = (...flags) => cli(["repro", "trace.txt", "writer.properties", ...flags], { cwd });
  const [printed, written, overInput, inTable] = await Promise.all([
    run(),
    run("-o", "my repro.py"),
    run("-o", "trace.txt"),
    run("-o", "table/r.py"),
  ]);
  expect(readFileSync(join(cwd, "my repro.py"), "utf8")).toContain(printed.stdout);
  expect(written.stdout).toContain(":1.2.0 'my repro.py'");
  expect([overInput.code, inTable.code, existsSync(join(cwd, "table/r.py"))]).toEqual([2, 2, false]);
});

test("the swapped labels in a trace of Hudi 1.2 do not reverse the change", async () => {
  const avro = (type) =>
    JSON.stringify({ type: "record", name: "r", fields: [{ name: "miles", type: ["null", type] }] });
  const trace = `org.apache.hudi.exception.SchemaBackwardsCompatibilityException: Schema validation backwards compatibility check failed with the following issues: {MISSING_UNION_BRANCH: reader union lacking writer type: INT for field: 'r.miles'}
writerSchema: ${avro("int")}
tableSchema: ${avro("boolean")}
\tat org.apache.hudi.common.schema.HoodieSchemaCompatibility.checkValidEvolution(HoodieSchemaCompatibility.java:156)
`;
  const { reproduction } = await repro([join(scratch({ trace }), "trace")]);
  expect(reproduction.shows).toBe("`miles` is int in the table and boolean in the batch.");
});
