import type { Command } from "commander";
import type { DiagnoseOptions } from "../../../api/diagnose.js";
import type { ArchiveFormat } from "../../../bundle/archive.js";
import type { BundleReport } from "../../../bundle/report.js";
import { InputError } from "../../../core/errors.js";
import { hudiVersionOption, symptomOption } from "../options.js";
import { emit, type OutputFlags, reading, reportCommand } from "../output.js";

interface Flags extends OutputFlags, DiagnoseOptions {
  output: string;
}

/** A name that promises no format gets a gzipped tar. */
function formatForName(name: string): ArchiveFormat {
  const ending = /\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? "";
  if (/^(?:7z|rar|t?bz2?|t?xz|t?zst|zstd|lz4)$/.test(ending))
    throw new InputError(`${name}: a bundle cannot be written as .${ending}. End its name in .tgz, .tar or .zip.`);
  return ending === "zip" || ending === "tar" ? ending : "tgz";
}

export function register(parent: Command): void {
  reportCommand(parent, "bundle <evidence...>", "write a redacted archive of the evidence, to attach to an issue", [
    "bundle driver.log s3://logs/application_1712_0042 s3://lake/orders",
    "bundle jstack-1.txt jstack-2.txt s3://lake/orders -o before-restart.tgz",
  ])
    .option("-o, --output <file>", "the archive to write: a .tgz, .tar or .zip", "hudi-rca-bundle.tgz")
    .addOption(symptomOption())
    .addOption(hudiVersionOption())
    .action(async (evidence: string[], flags: Flags) => {
      const { output, symptom, hudiVersion } = flags;
      const { bundle } = await import("../../../api/bundle.js");
      const { checkOutput, writeOutput } = await import("../files.js");
      const { holdsOtherFiles } = await import("../../../bundle/archive.js");
      const file = { path: output, kind: "bundle", inputs: evidence, wasChanged: holdsOtherFiles } as const;
      const format = formatForName(output);
      checkOutput(file);
      const { archive, report } = await bundle(evidence, { ...reading(), symptom, hudiVersion, format });
      writeOutput(file, archive);
      await emit<BundleReport, Flags>(report, flags, () => import("../../../render/views/bundle.js"));
    });
}
