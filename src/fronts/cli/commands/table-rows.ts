import { type Command, Option } from "commander";
import { type GateFlags, withThreshold } from "../gate.js";
import { repeated } from "../options.js";
import { emit, type OutputFlags, reading, reportCommand } from "../output.js";

interface PartitionFlags extends OutputFlags {
  partition?: string[];
}

interface DuplicatesFlags extends PartitionFlags, Pick<GateFlags, "threshold"> {
  sql?: boolean;
  result?: string;
}

const api = () => import("../../../api/table-rows.js");
const partitionOption = (): Option =>
  new Option("--partition <path>", "read only this partition, or those below it; may be repeated").argParser(repeated);

export function register(parent: Command): void {
  const duplicates = reportCommand(
    parent,
    "duplicates <table>",
    "count the keys that repeat, and name the cause and the commit that began it",
    [
      "table duplicates s3://lake/orders",
      "table duplicates orders --partition dt=2026-10-20",
      "table duplicates s3://lake/orders --sql",
      "table duplicates s3://lake/orders --result pasted.txt",
    ],
  );
  withThreshold(duplicates)
    .addOption(partitionOption())
    .addOption(
      new Option("--sql", "read no data file, and print the same count as Spark SQL").conflicts([
        "result",
        "partition",
      ]),
    )
    .addOption(
      new Option("--result <file>", "read no data file, and explain what that SQL printed").conflicts("partition"),
    )
    .action(async (table: string, flags: DuplicatesFlags) => {
      const { tableDuplicates, tableDuplicatesQuery } = await api();
      if (flags.sql) {
        const report = await tableDuplicatesQuery(table, reading());
        return emit(report, flags, () => import("../../../render/views/table-duplicates-query.js"));
      }
      const options = { ...reading(), partitions: flags.partition, result: flags.result, thresholds: flags.threshold };
      const report = await tableDuplicates(table, options);
      await emit(report, flags, () => import("../../../render/views/table-duplicates.js"));
    });

  reportCommand(
    parent,
    "record <table> <key>",
    "tell which commits wrote, updated, moved, ignored or deleted one record",
    ["table record s3://lake/orders 1042", "table record orders order_id=1042,line=2 --partition dt=2026-10-20"],
  )
    .addOption(partitionOption())
    .action(async (table: string, key: string, flags: PartitionFlags) => {
      const report = await (await api()).tableRecord(table, key, { ...reading(), partitions: flags.partition });
      await emit(report, flags, () => import("../../../render/views/table-record.js"));
    });
}
