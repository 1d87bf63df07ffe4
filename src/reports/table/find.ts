// Builds the report of `table find`, which says what became of a data file or a file group.

import { InputError } from "../../core/errors.js";
import { lastPathPart } from "../../core/json.js";
import type { Report } from "../../core/report.js";
import { parseDataFileName, type Table } from "../../readers/hudi/table.js";
import { answerFor, type FileFate } from "./file-fate.js";
import { type GroupHistory, readGroupHistories } from "./file-history.js";
import { type TableSummary, tableReport } from "./table-facts.js";

const SHORTEST_ID = 4;
const MOST_GROUPS = 50;

export interface FindReport extends Report<"table-find">, FileFate {
  table: TableSummary;
  query: string;
  groups: GroupHistory[];
}

/** `query` is a data file's name or path, a line that holds one, a file id, or the start of one. */
export async function findReport(table: Table, query: string): Promise<FindReport> {
  const name = fileNameIn(query) ?? lastPathPart(query.trim());
  const parsed = parseDataFileName(name);
  const id = parsed?.fileId ?? name.replace(/^\./, "").split("_")[0] ?? "";
  if (id.length < SHORTEST_ID && !parsed)
    throw new InputError(
      `"${query}" is too short. Give a data file's name, or at least ${SHORTEST_ID} characters of a file id.`,
    );
  const histories = await readGroupHistories(table, (fileId) => (parsed ? fileId === id : fileId.startsWith(id)));
  // The bucket index repeats ids across partitions, so a path or a file's name narrows them.
  const inPath = histories.filter(({ partition }) => `/${query.trim()}`.includes(`/${partition}/${name}`));
  const withFile = histories.filter((group) => knownFileNames(group).includes(name));
  const groups = [inPath, withFile].find((narrowed) => narrowed.length > 0) ?? histories;
  return tableReport("table-find", table, {
    query,
    ...answerFor(groups, parsed ? name : null, table),
    groups: groups.slice(0, MOST_GROUPS),
  });
}

/** A path is often pasted with its quotes, or with the rest of an exception's line. */
function fileNameIn(text: string): string | undefined {
  const words = text.split(/[^\w.-]+/).map((word) => word.replace(/\.$/, ""));
  return words.find((word) => parseDataFileName(word));
}

const knownFileNames = ({ events, stored }: GroupHistory): string[] => [
  ...events.flatMap(({ files }) => files),
  ...(stored ?? []).map(({ name }) => name),
];
