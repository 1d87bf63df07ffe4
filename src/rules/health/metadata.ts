import type { Table } from "../../readers/hudi/table.js";
import { type NoFinding, notApplicable } from "../rule.js";
import { type HealthContext, lacking } from "./check.js";

/** The metadata table, or the verdict of a check that has none to look at. */
export async function metadataInUse(context: HealthContext): Promise<Table | NoFinding> {
  const enabled = context.log.boolean("hoodie.metadata.enable");
  const metadata = await context.metadata();
  if (enabled.known && !enabled.value && !metadata)
    return notApplicable("The writer has the metadata table turned off.");
  const { hasContent, properties } = context.table;
  // In layout 1 the properties are listed after the timeline, so a listing without them was cut off.
  const isCutOff = !hasContent && metadata?.properties.fault;
  if (metadata && !isCutOff && (await metadata.instants()).length > 0) return metadata;
  if (hasContent && !properties.isUnread && !properties.metadataPartitions.includes("files"))
    return notApplicable("The table has no metadata table.");
  return lacking(".hoodie/metadata", "The input does not have all of the metadata table's timeline.");
}
