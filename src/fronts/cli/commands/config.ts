import type { Command } from "commander";
import { type GateFlags, gate, withFailOn } from "../gate.js";
import { hudiVersionOption } from "../options.js";
import { emit, type OutputFlags, reading, reportCommand, subcommand } from "../output.js";

const EXAMPLES = [
  "config check writer.properties --hudi-version 0.15.0",
  "config check job.py s3://lake/orders --fail-on warning",
  "config check s3://logs/application_1712_0042",
];

export function register(parent: Command): void {
  const config = subcommand(parent, "config", "check a writer's config", EXAMPLES);
  const summary = "find keys that are misspelled, renamed, unparseable, or at odds with each other or the table";
  withFailOn(reportCommand(config, "check <inputs...>", summary, EXAMPLES), [])
    .addOption(hudiVersionOption())
    .action(async (inputs: string[], flags: OutputFlags & GateFlags & { hudiVersion?: string }) => {
      const { checkConfig } = await import("../../../api/config.js");
      const report = await checkConfig(inputs, { ...reading(), hudiVersion: flags.hudiVersion });
      await emit(report, flags, () => import("../../../render/views/config.js"));
      gate(report, flags, { failed: report.findings.some(({ severity }) => severity === "critical") });
    });
}
