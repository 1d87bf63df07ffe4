import type { Command } from "commander";
import type { UpgradeReport } from "../../../reports/upgrade/report.js";
import { type GateFacts, type GateFlags, gate, withFailOn } from "../gate.js";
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
    "upgrade orders --from 0.14.0 --to 1.2.0 --props writer.properties --fail-on critical",
  ])
    .requiredOption("--to <release>", "the Hudi release to upgrade to")
    .option("--from <release>", "the release that writes the table now (default: any that fits the table)");
  withFailOn(withWriterSettings(command), []).action(async (table: string, flags: Flags) => {
    const { checkUpgrade } = await import("../../../api/upgrade.js");
    const report = await checkUpgrade(table, flags.to, { ...reading(), ...flags });
    await emit(report, flags, () => import("../../../render/views/upgrade.js"));
    gate(report, flags, willFail(report));
  });
}

/** The rules that can find a failure, and can also lack the evidence to decide. */
const MAY_HIDE_A_FAILURE = ["class-removed", "value-removed", "default-partition"];

function willFail({ findings, checked }: UpgradeReport): GateFacts {
  if (findings.some(({ effect }) => effect === "fails")) return { failed: true };
  const undecided = checked.find(({ id, status }) => status === "missing-evidence" && MAY_HIDE_A_FAILURE.includes(id));
  return undecided && "why" in undecided ? { failed: null, whyUnknown: `it ${undecided.why}` } : { failed: false };
}
