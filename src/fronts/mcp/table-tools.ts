import { z } from "zod";
import { trend } from "../../api/compare.js";
import { tableFind, tableLayout, tableShow, tableTimeline } from "../../api/table.js";
import { tableCheckpoints, tableHealth } from "../../api/table-health.js";
import { checkUpgrade } from "../../api/upgrade.js";
import { view as checkpointsView } from "../../render/views/table-checkpoints.js";
import { view as findView } from "../../render/views/table-find.js";
import { view as healthView } from "../../render/views/table-health.js";
import { view as layoutView } from "../../render/views/table-layout.js";
import { view as showView } from "../../render/views/table-show.js";
import { view as timelineView } from "../../render/views/table-timeline.js";
import { view as trendView } from "../../render/views/trend.js";
import { view as upgradeView } from "../../render/views/upgrade.js";
import { defineTool, flag, type Tool, text, words } from "./tool.js";

const table = z.string().describe("A table's folder, a tar or zip of it, or a file that lists it");
const positive = (meaning: string) => z.int().positive().optional().describe(meaning);
const writer = {
  props: text("A file with the writer's settings, which the table does not store"),
  hoodieConf: words("Writer's settings as key=value"),
};

const SHOWN_INSTANTS = 30;

export const TABLE_TOOLS: Tool[] = [
  defineTool({
    name: "table_health",
    description:
      "Whether a table's compaction, cleaning, archival and metadata table keep up, whether its files are sound, " +
      "and what to mend first. A skipped check has not passed: it says what it needs.",
    input: {
      table,
      ...writer,
      applyAllDefaults: flag("Take the settings that are not given to be at their defaults"),
      checks: words("Only these, such as compaction and cleaner"),
      fullScan: flag("List every partition, not a sample"),
    },
    focus: { verbose: flag("Show each check's settings, limits and measurements") },
    run: ({ table, ...rest }, options) => tableHealth(table, { ...rest, ...options }),
    view: healthView,
  }),
  defineTool({
    name: "table_timeline",
    description: "A table's newest instants and all pending ones, with their state, duration and write totals.",
    input: {
      table,
      archived: flag("Include the archived timeline"),
      metadata: flag("Include the metadata table's timeline"),
      actions: words("Only these: commit, deltacommit, compaction, clustering, clean, rollback, ..."),
      states: words("Only these: requested, inflight, completed or pending"),
      since: text("From this instant time or date"),
      until: text("Up to this instant time or date"),
      last: positive(`The newest so many; ${SHOWN_INSTANTS} unless given`),
    },
    run: ({ table, last = SHOWN_INSTANTS, ...rest }, options) => tableTimeline(table, { ...rest, last, ...options }),
    view: timelineView,
  }),
  defineTool({
    name: "table_show",
    description: "One instant or plan of a table, decoded, with the time spent in each part.",
    input: {
      table,
      instant: z.string().describe("Its time, enough of its first digits, or latest"),
      metadata: flag("Look on the metadata table's timeline"),
      raw: flag("Add each file's whole record, under Hudi's field names"),
    },
    run: ({ table, instant, ...rest }, options) => tableShow(table, instant, { ...rest, ...options }),
    view: showView,
  }),
  defineTool({
    name: "table_find",
    description:
      "Which instants wrote, compacted, replaced, cleaned or rolled back a data file. Use it for a missing file.",
    input: { table, file: z.string().describe("A data file's name or path, or the start of a file id") },
    run: ({ table, file }, options) => tableFind(table, file, options),
    view: findView,
  }),
  defineTool({
    name: "table_layout",
    description: "A table's file sizes, log depth, partition skew and hot partitions. Lists every data file.",
    input: { table },
    run: ({ table }, options) => tableLayout(table, options),
    view: layoutView,
  }),
  defineTool({
    name: "table_checkpoints",
    description: "Follows a stream's source checkpoint from commit to commit, and finds stalls, rewinds and resets.",
    input: {
      table,
      ...writer,
      log: text("Flink's JobManager log, to show each checkpoint with its instant"),
      sourceLimit: positive("HoodieStreamer's limit for one round"),
      last: positive("Read the newest so many writes"),
      archived: flag("Go on into the archived timeline"),
    },
    focus: { partitions: flag("Show each Kafka partition's offset and advance") },
    run: ({ table, ...rest }, options) => tableCheckpoints(table, { ...rest, ...options }),
    view: checkpointsView,
  }),
  defineTool({
    name: "table_trend",
    description: "When a table's commits got slower or larger, from its timeline alone. Needs no event log.",
    input: { table, days: z.number().positive().optional().describe("How far to look back; 30 unless given") },
    run: ({ table, days }, options) => trend(table, { days, ...options }),
    view: trendView,
  }),
  defineTool({
    name: "upgrade_check",
    description:
      "Before a Hudi upgrade: what will fail, what will silently change and what cannot be undone when the new release first writes this table, each with the way round it.",
    input: {
      table,
      to: z.string().describe("The Hudi release to upgrade to, such as 1.1.1"),
      from: text("The release that writes the table now"),
      ...writer,
    },
    run: ({ table, to, ...rest }, options) => checkUpgrade(table, to, { ...rest, ...options }),
    view: upgradeView,
  }),
];
