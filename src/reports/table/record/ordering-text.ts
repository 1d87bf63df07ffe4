import { DAY } from "../../../core/units.js";
import { currentSchema, logicalTypeOf } from "../../../derive/keys/spelling.js";
import type { Ordering, Scalar } from "../../../readers/hudi/rows/values.js";
import type { Table } from "../../../readers/hudi/table.js";

/** Makes the function that prints a table's ordering values, with dates and timestamps as such. */
export async function orderingPrinter(table: Table): Promise<(ordering: Ordering) => string | null> {
  const schema = await currentSchema(table);
  const types = table.properties.orderingFields.map((field) => String(logicalTypeOf(schema, field)));
  return (ordering) =>
    ordering === null
      ? null
      : [ordering]
          .flat()
          .map((value, index) => scalarText(value, types[index] ?? ""))
          .join(", ");
}

function scalarText(value: Scalar, logicalType: string): string {
  if (typeof value !== "number" && typeof value !== "bigint") return String(value);
  if (logicalType === "date") return new Date(Number(value) * DAY).toJSON()?.slice(0, 10) ?? String(value);
  if (logicalType.endsWith("timestamp-millis")) return new Date(Number(value)).toJSON() ?? String(value);
  if (!logicalType.endsWith("timestamp-micros")) return String(value);
  const micros = ((Number(value) % 1000) + 1000) % 1000;
  const time = new Date((Number(value) - micros) / 1000).toJSON();
  return time?.replace("Z", `${micros ? String(micros).padStart(3, "0") : ""}Z`) ?? String(value);
}
