import type { Command } from "commander";
import type { TableShowOptions, TableTimelineOptions } from "../../../api/table.js";
import { names, positive } from "../options.js";
import { emit, type OutputFlags, reading, reportCommand } from "../output.js";

/** What a terminal can usefully show. */
const SHOWN_INSTANTS = 50;

interface TimelineFlags extends OutputFlags, Omit<TableTimelineOptions, "actions" | "states"> {
  action?: string[];
  state?: string[];
  all?: boolean;
}

const api = () => import("../../../api/table.js");

export function register(parent: Command): void {
  reportCommand(parent, "timeline <table>", "list instants with their state, duration and write totals", [
    "table timeline s3://lake/orders",
    "table timeline hoodie.tar.gz --state pending",
    "table timeline orders --archived --action compaction --since 2026-10-20",
    "table timeline - < pasted-listing.txt",
  ])
    .option("--archived", "include the archived timeline")
    .option("--metadata", "show the metadata table's timeline beside it")
    .option("--action <names>", "only these: commit, deltacommit, compaction, clustering, clean, rollback, ...", names)
    .option("--state <names>", "only these: requested, inflight, completed or pending", names)
    .option("--since <time>", "from this instant time or date, on the writer's clock")
    .option("--until <time>", "up to and including this instant time or date")
    .option(
      "--last <count>",
      `the newest so many, and all that are pending (default: ${SHOWN_INSTANTS}; all with --json or --html)`,
      positive,
    )
    .option("--all", "every instant that matches")
    .action(async (table: string, flags: TimelineFlags) => {
      const last = flags.last ?? (flags.all || flags.json || "html" in flags ? undefined : SHOWN_INSTANTS);
      const options = { ...reading(), ...flags, actions: flags.action, states: flags.state, last };
      const report = await (await api()).tableTimeline(table, options);
      await emit(report, flags, () => import("../../../render/views/table-timeline.js"));
    });

  reportCommand(
    parent,
    "show <table> <instant>",
    "decode one instant or plan (`latest`: the newest write), with the time spent in each part",
    ["table show s3://lake/orders 20261020091502113", "table show orders latest --raw"],
  )
    .option("--metadata", "look on the metadata table's timeline")
    .option("--raw", "add each file's whole record, under Hudi's own field names")
    .action(async (table: string, instant: string, flags: OutputFlags & TableShowOptions) => {
      const report = await (await api()).tableShow(table, instant, { ...reading(), ...flags });
      await emit(report, flags, () => import("../../../render/views/table-show.js"));
    });

  reportCommand(parent, "find <table> <file>", "tell who wrote, compacted, replaced, cleaned or rolled back a file", [
    "table find s3://lake/orders 5f1c2a9e-77b0-4c1d-9a53-0e6d1b7c4f20-0_3-41-977_20261020091502113.parquet",
    "table find orders 5f1c2a9e",
  ]).action(async (table: string, file: string, flags: OutputFlags) => {
    const report = await (await api()).tableFind(table, file, reading());
    await emit(report, flags, () => import("../../../render/views/table-find.js"));
  });

  reportCommand(parent, "layout <table>", "show file sizes, log depth, partition skew and hot partitions", [
    "table layout s3://lake/orders",
  ]).action(async (table: string, flags: OutputFlags) => {
    const report = await (await api()).tableLayout(table, reading());
    await emit(report, flags, () => import("../../../render/views/table-layout.js"));
  });
}
