// The rules on waste look at what a table costs, where the health checks look at whether it works.
import type { Symptom } from "../../catalog/patterns.js";
import type { Setting } from "../../core/setting.js";
import type { TableFacts } from "../../derive/table/facts.js";
import type { TableUse } from "../../derive/table/storage/table-use.js";
import type { TargetJob } from "../remedies/job.js";
import { rulesOver } from "../rule.js";

/** A table whose data files are known. */
export interface MeasuredTable extends Omit<TableFacts, "use"> {
  use: TableUse;
}

export interface WasteFacts {
  dataFiles: MeasuredTable | null;
  /** The writer's settings, when they are all that there is to go by. */
  writer: readonly Setting[] | null;
  job: TargetJob;
  /** What the user asked about. A rule then also reports an amount that it would otherwise let pass. */
  symptom: Symptom | null;
}

export const defineRule = rulesOver<WasteFacts>();

/** The sentences to add when the figures do not come from a listing of all the data files. */
export function estimateNote({ isEstimate, source }: TableUse): string {
  const recorded =
    source === "records" ? " The input has no data files, so these are the files that Hudi's own records name." : "";
  return `${recorded}${isEstimate ? " The figures are estimated from a sample of the partitions." : ""}`;
}
