import { isAtLeast } from "../../catalog/version.js";
import { type ColumnChange, stored } from "./diff.js";
import { judgeTypes } from "./types.js";
import type { Judgement, SchemaWriter } from "./verdict.js";

/** `addsColumns`: whether the same batch also brings a new column. */
export function judge(change: ColumnChange, writer: SchemaWriter, addsColumns: boolean): Judgement {
  const { kind, table, incoming } = change;
  // The setting came in 0.14.1.
  const known: SchemaWriter =
    writer.mode === "fill-nulls" && !isAtLeast(writer.release, "0.14.1") ? { ...writer, mode: "default" } : writer;
  if (kind === "retyped" && table && incoming)
    return judgeTypes(stored(table.type), stored(incoming.type), change.nested, known);
  if (kind === "dropped") return dropped(change, known, addsColumns);
  if (kind === "added") return added(change, known);
  if (kind === "made-nullable") return ["accepted", "The column becomes nullable."];
  if (kind === "made-required") return ["converted", "The column stays nullable."];
  return known.mode === "allow-drop"
    ? ["unsafe", "Hudi takes the two spellings for two columns, and drops the old one."]
    : ["rejected", "Hudi matches names letter for letter."];
}

function dropped({ table, nested }: ColumnChange, { release, mode }: SchemaWriter, addsColumns: boolean): Judgement {
  if (mode === "allow-drop") return ["unsafe", "The column leaves the table, and rewritten files lose its values."];
  if (mode === "default") {
    return nested && !isAtLeast(release, "0.14.1")
      ? [
          "unsafe",
          "This release does not check nested fields. The field leaves the table, and rewritten files lose its values.",
        ]
      : ["rejected", "A batch must have every column of the table."];
  }
  if (mode === "reconcile" && addsColumns) return ["rejected", "Reconciling cannot add and fill columns in one batch."];
  const relaxes = mode === "fill-nulls" && isAtLeast(release, "1.1.0");
  return table?.nullable || relaxes
    ? ["converted", "The batch's rows get null there, and so does any row that they update."]
    : ["rejected", "The column is required, so it cannot be filled with null."];
}

function added({ incoming }: ColumnChange, { mode }: SchemaWriter): Judgement {
  if (incoming?.nullable || incoming?.hasDefault) return ["accepted", "Stored rows read as null, or as the default."];
  return mode === "on-read" || mode === "fill-nulls"
    ? ["accepted", "Hudi adds the column as nullable."]
    : ["rejected", "Stored rows have no value for a new required column."];
}
