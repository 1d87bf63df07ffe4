import { z } from "zod";
import { tableDuplicates, tableDuplicatesQuery, tableRecord } from "../../api/table-rows.js";
import { view as duplicatesView } from "../../render/views/table-duplicates.js";
import { view as queryView } from "../../render/views/table-duplicates-query.js";
import { view as recordView } from "../../render/views/table-record.js";
import { defineTool, type Tool, text, words } from "./tool.js";

const table = z.string().describe("A table's folder with its data files, or a tar or zip of it");
const partitions = words("Read only these partitions, or those below them");

export const ROW_TOOLS: Tool[] = [
  defineTool({
    name: "table_duplicates",
    description:
      "Counts the record keys that repeat in a table, and gives the cause, the commit that began it, what stops new ones, and SQL for a corrected copy. Reads the key column of every live file.",
    input: {
      table,
      partitions,
      result: text("A file with the output of table_duplicates_query's SQL, in place of the data files"),
    },
    run: ({ table, ...rest }, options) => tableDuplicates(table, { ...rest, ...options }),
    view: duplicatesView,
  }),
  defineTool({
    name: "table_duplicates_query",
    description:
      "Spark SQL that counts a table's repeated keys, for a table that is too large for table_duplicates to read.",
    input: { table },
    run: ({ table }, options) => tableDuplicatesQuery(table, options),
    view: queryView,
  }),
  defineTool({
    name: "table_record",
    description:
      "The life of one record: each commit that wrote, updated, moved, ignored or deleted it, and why the winner won.",
    input: { table, key: z.string().describe("Its key, such as 42 or id=42,region=eu"), partitions },
    run: ({ table, key, partitions }, options) => tableRecord(table, key, { partitions, ...options }),
    view: recordView,
  }),
];
