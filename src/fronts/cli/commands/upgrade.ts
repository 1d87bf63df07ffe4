import type { Command } from "commander";
import { type GateFlags, gate, withFailOn } from "../gate.js";
import { withWriterSettings } from "../options.js";
import { emit, type OutputFlags, reading, reportCommand } from "../output.js";

interface Flags extends OutputFlags, GateFlags {
  to: string;
  from?: string;
  props?: string;
  hoodieConf?: string[];
}

export function register(parent: Command): void {
  const summary = "tell what a newer Hudi release will break or change in a table, before it writes";
  const command = reportCommand(parent, "upgrade <table>", summary, [
    "upgrade s3://lake/orders --to 1.1.1 --props writer.properties",
    "upgrade orders --from 0.14.0 --to 1.2.0 --fail-on critical",
  ])
    .requiredOption("--to <release>", "the Hudi release to upgrade to")
    .option("--from <release>", "the release that writes the table now (default: any that fits the table)");
  withFailOn(withWriterSettings(command), []).action(async (table: string, flags: Flags) => {
    const { checkUpgrade } = await import("../../../api/upgrade.js");
    const report = await checkUpgrade(table, flags.to, { ...reading(), ...flags });
    await emit(report, flags, () => import("../../../render/views/upgrade.js"));
    gate(report, flags, { failed: report.findings.some(({ effect }) => effect === "fails") });
  });
}
