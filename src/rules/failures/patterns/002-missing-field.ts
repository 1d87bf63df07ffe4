import { pointerTo } from "../../../catalog/config.js";
import { claim } from "../facts.js";
import { type PatternCode, settingClaim, settledBy } from "../pattern-code.js";

export const missingField: PatternCode = {
  ids: ["HUDI-RCA-002"],
  refine(facts, { variant, details: { column } }) {
    if (variant === "ordering")
      return settledBy(settingClaim(facts, "hoodie.datasource.write.precombine.field", "The ordering field is"));
    if (column === undefined && variant === undefined) {
      return settledBy(settingClaim(facts, "hoodie.datasource.write.recordkey.field", "The record key is"));
    }
    const { failure, incomingColumns } = facts;
    const listed = /Acceptable fields were :\[([^\]]*)/.exec(failure?.trace.cause.message ?? "")?.[1]?.split(", ");
    const names = listed ?? incomingColumns?.map(({ name }) => name) ?? [];
    const twin = names.find((name) => name !== column && name.toLowerCase() === column?.toLowerCase());
    const setting = facts.settings.findLast(({ key, value }) => key.includes("field") && value === column);
    return settledBy(
      failure &&
        twin !== undefined &&
        claim(`The batch has \`${twin}\`, which differs only in letter case.`, failure.at),
      setting && claim(`The name comes from \`${setting.key}\`.`, pointerTo(setting)),
    );
  },
};
