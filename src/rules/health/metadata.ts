import type { Table } from "../../readers/hudi/table.js";
import { type HealthVerdict, lacking, notApplicable } from "./check.js";
import type { Examination } from "./examination.js";
import type { Sheet } from "./sheet.js";

/** The metadata table, or the verdict of a check that has none to look at. */
export async function metadataInUse(exam: Examination, sheet: Sheet): Promise<Table | HealthVerdict> {
  const enabled = sheet.boolean("hoodie.metadata.enable");
  const metadata = await exam.metadata();
  if (enabled.known && !enabled.value && !metadata)
    return notApplicable("The writer has the metadata table turned off.");
  const { hasContent, properties } = exam.table;
  // In layout 1 the properties are listed after the timeline, so a listing without them was cut off.
  const isCutOff = !hasContent && metadata?.properties.fault;
  if (metadata && !isCutOff && (await metadata.instants()).length > 0) return metadata;
  if (hasContent && !properties.metadataPartitions.includes("files"))
    return notApplicable("The table has no metadata table.");
  return lacking(".hoodie/metadata", "The input does not have all of the metadata table's timeline.");
}
