// Finds the tables that lie beside an event log, in a folder or archive that holds the evidence of one run.
import { InputError } from "../core/errors.js";
import type { Folder } from "../io/entry.js";
import { isTable, openTable, type Table } from "../readers/hudi/table.js";
import { isEventLog } from "../readers/spark/layout.js";

/** Each folder costs a listing, and a symbolic link can lead in a circle. */
const MOST_FOLDERS = 200;

/** The tables at or below a folder. One that cannot be opened gives a warning instead. */
export async function tablesBelow(root: Folder): Promise<{ tables: Table[]; warnings: string[] }> {
  const tables: Table[] = [];
  const warnings: string[] = [];
  const queue = [root];
  for (const [index, folder] of queue.entries()) {
    if (index === MOST_FOLDERS) {
      warnings.push(
        `Only ${MOST_FOLDERS} folders of ${root.location} were searched for tables. Name one with \`--table\`.`,
      );
      break;
    }
    try {
      if (await isEventLog(folder)) continue;
      if (await isTable(folder)) tables.push(await openTable(folder));
      else for (const entry of await folder.list()) if (entry.kind === "folder") queue.push(entry);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warnings.push(error.message);
    }
  }
  return { tables, warnings };
}
