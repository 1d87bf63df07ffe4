// What an upsert makes of a column's new type. Hudi first tries to convert the batch to the table's type. Failing that it
// checks the change, by Avro's rules or by those of schema-on-read.

import { isAtLeast } from "../../catalog/version.js";
import type { DataType } from "../../readers/text/model.js";
import { isUnsizedDecimal } from "../../readers/text/schema/types.js";
import { otherJob, proposeInWords } from "../remedies/sentences.js";
import type { Judgement, SchemaWriter } from "./verdict.js";

type Kind = DataType["kind"];
type Decimal = Extract<DataType, { kind: "decimal" }>;

const NUMBERS: Kind[] = ["int", "long", "float", "double"];
const widens = (from: Kind, to: Kind): boolean => NUMBERS.includes(from) && NUMBERS.indexOf(to) > NUMBERS.indexOf(from);

const holdsAll = (from: Decimal, to: Decimal): boolean =>
  to.scale >= from.scale && to.precision - to.scale >= from.precision - from.scale;

/** Hudi's `SchemaChangeUtils.isTypeUpdateAllow`. */
function isConvertible(from: DataType, to: DataType): boolean {
  if (from.kind === "decimal" && to.kind === "decimal") return holdsAll(from, to);
  if (NUMBERS.includes(from.kind)) return widens(from.kind, to.kind) || to.kind === "string" || to.kind === "decimal";
  if (from.kind === "string") return to.kind === "date" || to.kind === "decimal" || to.kind === "binary";
  return to.kind === "string" && (from.kind === "date" || from.kind === "decimal" || from.kind === "binary");
}

/** Spark stores a decimal in the fewest bytes that hold its digits and a sign. */
const bytesOf = ({ precision }: Decimal): number => Math.ceil((precision * Math.log2(10) + 1) / 8);

/** The type as Avro stores it. Older releases compare only this, and ignore the logical type. */
const physical = ({ kind }: DataType): Kind => (kind === "date" ? "int" : kind === "timestamp" ? "long" : kind);

const REJECTED: Judgement = ["rejected", "Stored values cannot be read as the new type."];
const WIDENED: Judgement = ["accepted", "The column takes the new type."];
const REINTERPRETED: Judgement = [
  "unsafe",
  "Both types are stored alike, so Hudi takes the change, and stored values change their meaning.",
];

export function judgeTypes(table: DataType, incoming: DataType, nested: boolean, writer: SchemaWriter): Judgement {
  const { release, mode } = writer;
  if ([table, incoming].some(isUnsizedDecimal)) {
    return ["unknown", "The schema was printed without this decimal's precision and scale, which decide the outcome."];
  }
  if ([table, incoming].some(({ kind }) => kind === "union" || kind === "other" || kind === "null")) {
    return ["unknown", "Changes to or from this type were not tried."];
  }
  if (isAtLeast(release, "0.14.1") && isConvertible(incoming, table)) return converted(table, incoming);
  if (mode === "reconcile") return reconciled(table, incoming);
  if (mode !== "default" && mode !== "allow-drop" && !isConvertible(table, incoming)) return REJECTED;
  const judgement = mode === "on-read" ? WIDENED : byAvro(table, incoming, writer);
  return nested && judgement === WIDENED && isAtLeast(release, "0.14.1")
    ? [
        "unreadable",
        "Spark's vectorized reader fails on older files when a nested type has changed." +
          proposeInWords(
            otherJob(release),
            { "spark.sql.parquet.enableVectorizedReader": "false" },
            (setting) => ` Queries work with ${setting}.`,
          ),
      ]
    : judgement;
}

function converted(table: DataType, incoming: DataType): Judgement {
  if (incoming.kind === "string" && table.kind !== "binary") {
    return ["unsafe", `Hudi parses each value as a ${table.kind}, and the write fails on the first that is none.`];
  }
  return ["converted", "Hudi converts the batch's values to the table's type."];
}

/** Without schema-on-read, reconciling keeps one of the two schemas, and forces the other side's values into it. */
function reconciled(table: DataType, incoming: DataType): Judgement {
  return physical(table) === physical(incoming)
    ? ["unknown", "Reconciling two types that are stored alike keeps one or the other, and can change values or fail."]
    : [
        "rejected",
        "Reconciling without schema-on-read keeps the table's type, and the batch's values do not convert to it.",
      ];
}

function decimals(table: Decimal, incoming: Decimal, { release, mode }: SchemaWriter): Judgement {
  const checksDigits = isAtLeast(release, "1.1.0") && mode !== "allow-drop";
  if (checksDigits && !holdsAll(table, incoming))
    return ["rejected", "A decimal must keep its digits on both sides of the point."];
  const resizes = holdsAll(table, incoming) && isAtLeast(release, checksDigits ? "1.2.0" : "1.1.0");
  if (bytesOf(table) !== bytesOf(incoming)) {
    return resizes
      ? WIDENED
      : ["rejected", `The stored size would change from ${bytesOf(table)} to ${bytesOf(incoming)} bytes.`];
  }
  if (table.scale === incoming.scale && holdsAll(table, incoming)) return WIDENED;
  return [
    "unsafe",
    "Both types have the same stored size, so Hudi takes the change, and stored values are then read with the wrong scale.",
  ];
}

function byAvro(table: DataType, incoming: DataType, writer: SchemaWriter): Judgement {
  const { release } = writer;
  if (table.kind === "decimal" && incoming.kind === "decimal") return decimals(table, incoming, writer);
  if (table.kind === "timestamp" && incoming.kind === "timestamp") {
    return table.unit === incoming.unit ? REJECTED : ["unknown", "A change of a timestamp's unit was not tried."];
  }
  const [from, to] = [physical(table), physical(incoming)];
  const promotes = widens(from, to) || (NUMBERS.includes(from) && to === "string" && isAtLeast(release, "0.14.1"));
  if (from === table.kind && to === incoming.kind)
    return promotes || (from === "string" && to === "binary") ? WIDENED : REJECTED;
  const checksMeaning = isAtLeast(release, "1.2.0") && !(table.kind === "long" && incoming.kind === "timestamp");
  if (checksMeaning || !(promotes || from === to)) return REJECTED;
  return from === to
    ? REINTERPRETED
    : ["unreadable", "Hudi checks only how the types are stored. Spark then cannot read older files as the new type."];
}
