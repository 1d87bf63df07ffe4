// The entry point of the table reader: recognises a table and opens it.
import { InputError } from "../../core/errors.js";
import type { Entry, Folder } from "../../io/entry.js";
import { openListing } from "../../io/listing.js";
import { bundledTableFile } from "../bundle/parts.js";
import { findTable, soleTableIn } from "./locate.js";
import { Reader } from "./reader.js";
import { openStoredTable } from "./stored-table.js";
import type { Table } from "./table-interface.js";

export { fileKindOf, isService, operationName, totalsOf } from "./commit.js";
export { holdsData, parseDataFileName } from "./data-files.js";
export { groupKey } from "./file-groups.js";
export type * from "./model.js";
export { isCompleted, isCompletedWrite, isWrite } from "./timeline.js";
export type { Table };

/** Whether an input is a table and nothing else: its root, its `.hoodie`, or an archive or a listing of either. */
export async function isTable(entry: Entry): Promise<boolean> {
  const folder = await asFolder(entry);
  return folder !== null && (await soleTableIn(folder, makeReader(entry))) !== null;
}

/** Opens the one table at or below an input. Throws an `InputError` when there is none, or more than one. */
export async function openTable(entry: Entry): Promise<Table> {
  const bundled = await bundledTableFile(entry);
  // Checking a bundle's shape takes zod, which is slow to load.
  if (bundled) return (await import("../bundle/table.js")).openBundledTable(bundled);
  const folder = await asFolder(entry);
  if (!folder) {
    throw new InputError(
      `${entry.location} is not a table. Give a table's folder, a tar or zip of it, or the output of \`aws s3 ls --recursive\`, \`hdfs dfs -ls -R\` or \`ls -laR\`.`,
    );
  }
  const reader = makeReader(entry);
  const table = await openStoredTable(await findTable(folder, reader), reader);
  if (!table.hasContent && (await table.instants()).length === 0) {
    throw new InputError(
      `${entry.location} lists no instants. From Hudi 1.0 they are in .hoodie/timeline: list with \`--recursive\` or \`-R\`.`,
    );
  }
  return table;
}

const asFolder = async (entry: Entry): Promise<Folder | null> => (entry.kind === "folder" ? entry : openListing(entry));

const makeReader = (entry: Entry): Reader =>
  entry.kind === "folder" ? new Reader(entry.remote, true) : new Reader(false, false);
