import { shellWord } from "../../core/format.js";
import type { DuplicatesQueryReport } from "../../reports/table/duplicates/query.js";
import { paragraph, type View } from "../view.js";
import { tableTitle } from "./table-parts.js";

export function view({ table, sql }: DuplicatesQueryReport): View {
  return {
    title: tableTitle(table, "duplicates, as Spark SQL"),
    blocks: [
      paragraph("Run these statements in a Spark session that has Hudi. They only read the table."),
      { kind: "code", text: sql.trimEnd() },
      paragraph(
        `Save what the last one prints, and run \`hudi-rca table duplicates ${shellWord(table.location)} --result FILE\`.`,
      ),
    ],
  };
}
