import { defineCheck, healthy, lacking, NEEDS_CONTENT, unhealthy } from "../check.js";
import { REBUILD_METADATA } from "../ways-out.js";

const PATTERN = "HUDI-RCA-032";
const FROM_BACKUP =
  "Keep a copy of `.hoodie`. A person can then put the backup in its place with `table recover-configs` in hudi-cli.";
const FROM_ELSEWHERE =
  "Keep a copy of `.hoodie`, and have a person restore the file from object versions or a backup. Writing it anew needs an " +
  "expert: a wrong value silently changes how every record is read.";

export const properties = defineCheck({
  id: "properties",
  about: "a missing or damaged hoodie.properties",
  ignoresTimeline: true,
  async check(context) {
    const { hasContent, hoodie, properties } = context.table;
    const { fault, source, hasBackup } = properties;
    const ofMetadata = (await context.metadata())?.properties;
    context.log.observe({ fault, source, "has.backup": hasBackup, "mdt.fault": ofMetadata?.fault ?? null });
    if (!hasContent && !(await hoodie.list()).some(({ name }) => name === "hoodie.properties")) {
      return lacking(
        "a whole listing of .hoodie",
        "The listing does not show hoodie.properties; it is missing, or was left out.",
      );
    }
    if (fault) {
      const action = source === "backup" ? FROM_BACKUP : FROM_ELSEWHERE;
      const effect = source === "backup" ? "only its backup is sound" : "Hudi cannot open the table";
      return unhealthy(`hoodie.properties ${fault}: ${effect}.`, { pattern: PATTERN, action });
    }
    if (!hasContent)
      return lacking(NEEDS_CONTENT, "hoodie.properties is there, but a listing does not show whether it is sound.");
    if (ofMetadata?.fault) {
      return unhealthy(`The metadata table's hoodie.properties ${ofMetadata.fault}.`, {
        pattern: PATTERN,
        action: REBUILD_METADATA,
      });
    }
    if (hasBackup)
      context.log.note(
        "hoodie.properties.backup is still there: an update of the properties is under way, or was interrupted.",
      );
    return healthy("hoodie.properties is sound.");
  },
});
