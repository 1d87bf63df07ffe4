// Turns a plan into Python. The code is fixed text; all that comes from the evidence is in literals that `literal` writes.
import { sparkField } from "./columns.js";
import type { PlannedWrite, ReproPlan } from "./plan.js";

const LINE_LENGTH = 110;

/** A Python literal in printable ASCII, on one line where that fits. */
export function literal(value: unknown, indent = ""): string {
  if (typeof value === "string") return `"${value.replace(/[^ !#-[\]-~]/gu, escaped)}"`;
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "number") return String(value);
  if (value === null || typeof value !== "object") return "None";
  const inner = `${indent}    `;
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const items = Array.isArray(value)
    ? value.map((item) => literal(item, inner))
    : Object.entries(value).map(([key, item]) => `${literal(key)}: ${literal(item, inner)}`);
  const line = `${open}${items.join(", ")}${close}`;
  if (indent.length + line.length <= LINE_LENGTH && !line.includes("\n")) return line;
  return `${open}\n${items.map((item) => `${inner}${item},\n`).join("")}${indent}${close}`;
}

function escaped(character: string): string {
  if (character === '"' || character === "\\") return `\\${character}`;
  const code = (character.codePointAt(0) ?? 0).toString(16);
  return code.length > 4 ? `\\U${code.padStart(8, "0")}` : `\\u${code.padStart(4, "0")}`;
}

/** Only what differs from the fixed write, so that a reader sees the fault at a glance. */
function difference(write: PlannedWrite, fixed: PlannedWrite): object {
  const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
  const options = Object.entries(write.options).filter(([key, value]) => fixed.options[key] !== value);
  const unset = Object.keys(fixed.options).filter((key) => !(key in write.options));
  return {
    ...(!same(write.columns, fixed.columns) && { columns: write.columns.map(sparkField) }),
    ...(options.length + unset.length > 0 && {
      options: Object.fromEntries([...options, ...unset.map((key) => [key, null])]),
    }),
    ...(write.values && { values: write.values }),
    ...(write.json && { json: write.json }),
  };
}

const IMPORTS = `import datetime
import decimal
import json
import pathlib
import re
import sys
import tempfile

from pyspark.sql import SparkSession
from pyspark.sql import types as T
`;

const ROWS = `# These win over a cluster's hudi-defaults.conf, so that no catalog, lock service or metrics server is touched.
ISOLATED = {
    "hoodie.table.name": "repro",
    "hoodie.datasource.hive_sync.enable": "false",
    "hoodie.datasource.meta.sync.enable": "false",
    "hoodie.write.concurrency.mode": "SINGLE_WRITER",
    "hoodie.write.lock.provider": "org.apache.hudi.client.transaction.lock.InProcessLockProvider",
    "hoodie.write.commit.callback.on": "false",
    "hoodie.metrics.on": "false",
    "hoodie.metadata.enable": "false",
    "hoodie.embed.timeline.server": "false",
}
KEY_FIELDS = OPTIONS["hoodie.datasource.write.recordkey.field"].split(",")


def invent(kind, path, row, values):
    """Rows 1 and 2 differ in their key alone, so they share a partition."""
    if path in values:
        return values[path]
    n = row if path in KEY_FIELDS else (row + 1) // 2
    if isinstance(kind, T.StructType):
        return {f.name: invent(f.dataType, (path + "." + f.name).lstrip("."), row, values) for f in kind}
    if isinstance(kind, T.ArrayType):
        return [invent(kind.elementType, path + "[]", row, values)]
    if isinstance(kind, T.MapType):
        return {invent(kind.keyType, path + "{key}", row, values): invent(kind.valueType, path + "{}", row, values)}
    if isinstance(kind, T.DecimalType):
        return decimal.Decimal("%de-%d" % (10**kind.precision - n, kind.scale))
    return {
        "boolean": n == 1,
        "float": n + 0.5,
        "double": n + 0.5,
        "string": "text%d" % n,
        "binary": bytearray([n]),
        "date": datetime.date(2024, 1, n),
        "timestamp": datetime.datetime(2024, 1, n),
        "timestamp_ntz": datetime.datetime(2024, 1, n),
    }.get(kind.typeName(), n)
`;

const BATCH = `def batch(schema, rows, step):
    return spark.createDataFrame(rows, schema)
`;

const JSON_BATCH = `def batch(schema, rows, step):
    column, mode = step["json"]["column"], step["json"]["mode"]
    records = rows + [{**rows[0], column: [1, 2]}]
    text = [json.dumps(r, default=lambda value: "AQ==" if isinstance(value, bytearray) else str(value)) for r in records]
    reader = spark.read.schema(T.StructType(schema.fields + [T.StructField("_unparsed", T.StringType())]))
    parsed = reader.json(spark.sparkContext.parallelize(text, 1), mode=mode, columnNameOfCorruptRecord="_unparsed")
    parsed = parsed.cache()
    return parsed.where("_unparsed is null").drop("_unparsed")
`;

const RUN = `def write(table, step, row_numbers):
    schema = T.StructType.fromJson({"fields": step.get("columns", COLUMNS)})
    rows = [invent(schema, "", row, step.get("values", {})) for row in row_numbers]
    options = {**OPTIONS, **step.get("options", {}), **ISOLATED}
    options = {key: value for key, value in options.items() if value is not None}
    batch(schema, rows, step).write.format("hudi").options(**options).mode("append").save(table)


def failure_of(name, step):
    """Writes a new table and reads it back. Gives what went wrong, or None."""
    table = (scratch / name).as_uri()
    if FIRST is not None:
        write(table, FIRST, [1, 2, 3])
    try:
        write(table, step, [1])
        keys = [row["_hoodie_record_key"] for row in spark.read.format("hudi").load(table).collect()]
    except Exception as error:
        return str(error)
    return None if len(set(keys)) == len(keys) else "duplicate keys: %s" % sorted(keys)


scratch = pathlib.Path(tempfile.mkdtemp(prefix="hudi-repro-"))
spark = (
    SparkSession.builder.master("local[1]")
    .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
    .config("spark.sql.extensions", "org.apache.spark.sql.hudi.HoodieSparkSessionExtension")
    .config("spark.sql.catalogImplementation", "in-memory")
    .config("spark.sql.warehouse.dir", (scratch / "warehouse").as_uri())
    .config("spark.sql.shuffle.partitions", "1")
    .config("spark.eventLog.enabled", "false")
    .config("spark.ui.enabled", "false")
    .getOrCreate()
)
spark.sparkContext.setLogLevel("OFF")

print("1. " + SHOWS)
failure = failure_of("failing", FAILING)
seen = [line.strip(" :\\t") for line in (failure or "").splitlines() if re.search(EXPECTED, line)]
print("   REPRODUCED: " + seen[-1][:500] if seen else "   NOT REPRODUCED: " + (failure or "the write succeeded"))

print("2. " + FIX)
failure = failure_of("fixed", FIXED)
print("   STILL FAILS: " + failure if failure else "   FIXED: the write succeeds, and no key appears twice")

print("The tables are in %s" % scratch)
spark.stop()
sys.exit(0 if seen and not failure else 1)
`;

/** `header` is our own text, and becomes a comment. */
export function renderScript(plan: ReproPlan, header: string[]): string {
  const { first, failing, fixed } = plan;
  const data = (values: Record<string, unknown>): string =>
    Object.entries(values)
      .map(([name, value]) => `${name} = ${literal(value)}\n`)
      .join("");
  const top = [
    header.map((line) => `# ${line}`.trimEnd()).join("\n") +
      `\n${failing.json ? IMPORTS : IMPORTS.replace("import json\n", "")}`,
    data({ SHOWS: plan.shows, FIX: plan.fix, EXPECTED: plan.expected }),
    data({ COLUMNS: fixed.columns.map(sparkField), OPTIONS: fixed.options }),
    `# How each write differs from the above. FIRST, if any, creates the table.\n${data({
      FIRST: first && difference(first, fixed),
      FAILING: difference(failing, fixed),
      FIXED: difference(fixed, fixed),
    })}`,
    ROWS,
  ];
  return [top.join("\n"), failing.json ? JSON_BATCH : BATCH, RUN].join("\n\n");
}
