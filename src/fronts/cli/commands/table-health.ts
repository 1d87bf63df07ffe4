import type { Command } from "commander";
import type { TableCheckpointsOptions, TableHealthOptions } from "../../../api/table-health.js";
import { type GateFlags, withThreshold } from "../gate.js";
import { names, positive, withWriterSettings } from "../options.js";
import { EXIT, emit, type OutputFlags, reading, reportCommand } from "../output.js";

type Flags = OutputFlags & Pick<GateFlags, "threshold">;
type HealthFlags = Flags & TableHealthOptions;
type CheckpointsFlags = Flags & TableCheckpointsOptions & { partitions?: boolean };

const api = () => import("../../../api/table-health.js");

export function register(parent: Command): void {
  const health = reportCommand(
    parent,
    "health <table>",
    "check a table's services and files, and name what to mend first",
    [
      "table health s3://lake/orders",
      "table health orders --props writer.properties --apply-all-defaults",
      "table health hoodie.tar.gz --checks savepoint,archival",
      "table health - < pasted-listing.txt",
    ],
  );
  withWriterSettings(withThreshold(health))
    .option("--apply-all-defaults", "take the settings that are not given to be at their defaults")
    .option("--checks <names>", "only these, such as compaction,cleaner (default: all)", names)
    .option("--full-scan", "list every partition and read every active commit, not a sample")
    .addHelpText("after", "\nExits with 3 when a check is unhealthy, and with 4 when a check itself fails.")
    .action(async (table: string, flags: HealthFlags) => {
      const report = await (await api()).tableHealth(table, { ...reading(), ...flags, thresholds: flags.threshold });
      await emit<typeof report, HealthFlags>(report, flags, () => import("../../../render/views/table-health.js"));
      if (report.errors.length > 0) process.exitCode = EXIT.checkFailed;
      else if (report.overallStatus === "UNHEALTHY") process.exitCode = EXIT.unhealthy;
    });

  const checkpoints = reportCommand(
    parent,
    "checkpoints <table>",
    "follow a stream's source checkpoint from commit to commit",
    ["table checkpoints s3://lake/orders", "table checkpoints orders --partitions --source-limit 5000000"],
  );
  withWriterSettings(withThreshold(checkpoints))
    .option("--source-limit <messages>", "HoodieStreamer's limit for one round", positive)
    .option("--log <file>", "Flink's JobManager log, to show each checkpoint with its instant")
    .option("--last <count>", "read the newest so many writes (default: 100)", positive)
    .option("--archived", "go on into the archived timeline")
    .option("--partitions", "show each Kafka partition's offset and advance")
    .action(async (table: string, flags: CheckpointsFlags) => {
      const options = { ...reading(), ...flags, thresholds: flags.threshold };
      const report = await (await api()).tableCheckpoints(table, options);
      await emit<typeof report, CheckpointsFlags>(
        report,
        flags,
        () => import("../../../render/views/table-checkpoints.js"),
      );
    });
}
