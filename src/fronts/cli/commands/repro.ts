import type { Command } from "commander";
import type { ReproOptions } from "../../../api/repro.js";
import type { ReproReport } from "../../../reports/repro/reproduce.js";
import { hudiVersionOption, symptomOption } from "../options.js";
import { emit, type OutputFlags, reading, reportCommand, say } from "../output.js";

interface Flags extends OutputFlags, ReproOptions {
  output?: string;
}

export function register(parent: Command): void {
  reportCommand(
    parent,
    "repro <evidence...>",
    "write a script that shows the failure and then the fix, on invented rows",
    [
      "repro driver.log writer.properties -o repro.py",
      "repro trace.txt s3://lake/orders printschema.txt > repro.py",
      "repro writer.properties --symptom duplicates --markdown",
    ],
  )
    .option("-o, --output <file>", "write the script to this file")
    .addOption(symptomOption())
    .addOption(hudiVersionOption())
    .option("--spark-version <version>", "the job's Spark release, where the evidence does not show it")
    .action(run);
}

async function run(evidence: string[], flags: Flags): Promise<void> {
  const { output, symptom, hudiVersion, sparkVersion } = flags;
  const { repro } = await import("../../../api/repro.js");
  const { checkOutput, writeOutput } = await import("../files.js");
  const { isSealBroken, sealed } = await import("../seal.js");
  const file =
    output === undefined
      ? null
      : ({ path: output, kind: "script", inputs: evidence, wasChanged: isSealBroken } as const);
  if (file) checkOutput(file);
  const report = await repro(evidence, { ...reading(), symptom, hudiVersion, sparkVersion });
  const { reproduction } = report;
  if (reproduction && file) writeOutput(file, sealed(reproduction.script));
  if (output !== undefined || flags.json || flags.markdown || flags.html !== undefined)
    return emit<ReproReport, Flags>(report, flags, () => import("../../../render/views/repro.js"));

  // Stdout holds the script and nothing else, so that it can be redirected to a file.
  process.stdout.write(reproduction?.script ?? "");
  for (const warning of report.warnings) say(`warning: ${warning}`);
  for (const note of reproduction?.notes ?? []) say(`note: ${note}`);
  if (!reproduction)
    say(`${report.pattern ? `${report.pattern.id} has` : "There is"} no small reproduction. ${report.whyNot}`);
}
