import { count, number, size } from "../../core/format.js";
import type { FileEvent } from "../../reports/table/file-events.js";
import type { GroupHistory } from "../../reports/table/file-history.js";
import type { FindReport } from "../../reports/table/find.js";
import { type Block, type Cell, heading, note, right, toned, type View } from "../view.js";
import { firstRows, listingNote, partitionName, tableTitle, tableWithoutEmptyColumns, when } from "./table-parts.js";

const SHOWN_EVENTS = 40;
/** With more groups than this, the reader first has to choose one. */
const MOST_HISTORIES = 3;

export function view({ table, fate, answer, groups }: FindReport): View {
  const choices = (): Block[] =>
    firstRows(["file id", "partition"], groups, ({ fileId, partition }) => [fileId, partition], 20);
  return {
    title: tableTitle(table, "file history"),
    verdict: { text: answer, tone: fate === "missing" ? "bad" : fate === "live" ? "good" : "warn" },
    blocks: [
      ...(groups.length > MOST_HISTORIES ? choices() : groups.flatMap(historyOf)),
      ...listingNote(table, "who wrote, replaced or deleted a file"),
    ],
  };
}

function historyOf({ partition, fileId, events, stored }: GroupHistory): Block[] {
  const blocks: Block[] = [heading(`File group ${fileId} in ${partitionName(partition)}`)];
  // Every name starts with the id, which is in the heading.
  const short = (name: string): string => name.replace(fileId, "…");
  const rowOf = ({ time, start, operation, deed, files, bytes, records }: FileEvent): Cell[] => [
    time,
    when(start),
    operation ?? "",
    deed === "delete-failed" ? toned("bad", deed) : deed,
    files.length > 1 ? count(files.length, "file") : short(files[0] ?? ""),
    bytes === null ? "" : size(bytes),
    records === null ? "" : number(records),
  ];
  if (events.length > SHOWN_EVENTS)
    blocks.push(note(`${count(events.length - SHOWN_EVENTS, "earlier event")} left out; \`--json\` has them all.`));
  if (events.length > 0)
    blocks.push(
      tableWithoutEmptyColumns(
        ["instant", "UTC", "by", "event", "file", right("written"), right("records")],
        events.slice(-SHOWN_EVENTS).map(rowOf),
      ),
    );
  if (stored?.length === 0) blocks.push(note("Storage has no file of this group."));
  const newestFirst = stored?.toReversed() ?? [];
  return [
    ...blocks,
    ...firstRows(
      ["on storage", right("size"), "status"],
      newestFirst,
      ({ name, bytes, status }) => [
        short(name),
        bytes === null ? "" : size(bytes),
        status === "live" ? toned("good", status) : status,
      ],
      20,
    ),
  ];
}
