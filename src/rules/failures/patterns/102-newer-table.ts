import { findSetting, pointerTo } from "../../../catalog/config.js";
import { claim } from "../facts.js";
import { type PatternCode, settledBy } from "../pattern-code.js";

export const newerTable: PatternCode = {
  ids: ["HUDI-RCA-102"],
  refine({ tableProperties, hudiVersion }) {
    const version = findSetting(tableProperties ?? [], "hoodie.table.version");
    const job = hudiVersion ? `, and this job runs Hudi ${hudiVersion.value}` : "";
    return settledBy(version && claim(`The table has version ${version.value}${job}.`, pointerTo(version)));
  },
};
