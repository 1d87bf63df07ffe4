import { type OpenOptions, open } from "../io/open.js";
import { libraryCall } from "../privacy/exit.js";
import { openTable, type Table } from "../readers/hudi/table.js";
import { type FindReport, findReport } from "../reports/table/find.js";
import { type LayoutReport, layoutReport } from "../reports/table/layout.js";
import { type ShowOptions, type ShowReport, showReport } from "../reports/table/show.js";
import { type TimelineFilter, type TimelineReport, timelineReport } from "../reports/table/timeline.js";

export type { FindReport, LayoutReport, ShowReport, TimelineReport };

export interface TableTimelineOptions extends OpenOptions, TimelineFilter {}
export interface TableShowOptions extends OpenOptions, ShowOptions {}

const tableAt = async (location: string, options: OpenOptions): Promise<Table> =>
  openTable(await open(location, options));

/** A table's instants, with their state, duration and write totals. */
export const tableTimeline = libraryCall(async function tableTimeline(
  location: string,
  options: TableTimelineOptions = {},
): Promise<TimelineReport> {
  return timelineReport(await tableAt(location, options), options);
});

/** One instant, decoded. `instant` is its time, enough of its first digits, the name of its file, or `latest`. */
export const tableShow = libraryCall(async function tableShow(
  location: string,
  instant: string,
  options: TableShowOptions = {},
): Promise<ShowReport> {
  return showReport(await tableAt(location, options), instant, options);
});

/** A file group's history. `file` is a data file's name or path, a file id, or the start of one. */
export const tableFind = libraryCall(async function tableFind(
  location: string,
  file: string,
  options: OpenOptions = {},
): Promise<FindReport> {
  return findReport(await tableAt(location, options), file);
});

/** File groups, file sizes, log depth and the spread over partitions. */
export const tableLayout = libraryCall(async function tableLayout(
  location: string,
  options: OpenOptions = {},
): Promise<LayoutReport> {
  return layoutReport(await tableAt(location, options));
});
