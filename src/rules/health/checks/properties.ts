import type { TableProperties } from "../../../readers/hudi/table.js";
import { defineCheck, healthy, lacking, NEEDS_CONTENT, unhealthy, unread } from "../check.js";
import { REBUILD_METADATA } from "../ways-out.js";

const PATTERN = "HUDI-RCA-032";
const FIRST = "Stop the writers and keep a copy of `.hoodie`, above all of `hoodie.properties.backup`.";
// Before 1.1, Hudi's recovery copies the backup only if the main file is absent, and then deletes the backup in any case.
// Proof: copy-properties-backup
const BACKUP_BESIDE_DAMAGE =
  `${FIRST} A person can then move the damaged hoodie.properties aside, and copy the backup to its name. ` +
  "Do not run `table recover-configs` while the damaged file is there: before Hudi 1.1 it deletes the backup and repairs nothing. " +
  "A writer that updates the properties can do the same.";
// Proof: copy-properties-backup
const BACKUP_ALONE = `${FIRST} A person can then copy the backup to the name hoodie.properties.`;
const KEEP_BACKUP = "hoodie.properties.backup is damaged too, or could not be read from here. Look at it first.";
// Proof: restore-properties
const FROM_ELSEWHERE =
  "Keep a copy of `.hoodie`, and have a person restore the file from object versions or a backup. Writing it anew needs an " +
  "expert: a wrong value silently changes how every record is read.";

export const properties = defineCheck({
  id: "properties",
  about: "a missing or damaged hoodie.properties",
  ignoresTimeline: true,
  async check({ table, metadata, log }) {
    const { hasContent, hoodie, properties } = table;
    const { fault, source, hasBackup, isUnread } = properties;
    if (isUnread) return unreadFile("hoodie.properties");
    const ofMetadata = (await metadata())?.properties;
    log.observe({ fault, source, "has.backup": hasBackup, "mdt.fault": ofMetadata?.fault ?? null });
    if (!hasContent && !(await hoodie.list()).some(({ name }) => name === "hoodie.properties")) {
      return lacking(
        "a whole listing of .hoodie",
        "The listing does not show hoodie.properties; it is missing, or was left out.",
      );
    }
    if (fault) {
      const effect =
        source === "backup"
          ? "only its backup is sound"
          : fault === "is cut short"
            ? "Hudi takes defaults for the keys that it lost"
            : "Hudi cannot open the table";
      const action = fromBackup(properties) ?? (hasBackup ? `${FROM_ELSEWHERE} ${KEEP_BACKUP}` : FROM_ELSEWHERE);
      return unhealthy(`hoodie.properties ${fault}: ${effect}.`, { pattern: PATTERN, action });
    }
    if (!hasContent)
      return lacking(NEEDS_CONTENT, "hoodie.properties is there, but a listing does not show whether it is sound.");
    if (properties.signOfLoss) {
      return lacking(
        "an earlier copy of hoodie.properties to compare with",
        `hoodie.properties ${properties.signOfLoss}, which is not how Hudi writes it. Unless it was edited by hand, it has lost keys.`,
      );
    }
    if (ofMetadata?.isUnread) return unreadFile("The metadata table's hoodie.properties");
    if (ofMetadata?.fault) {
      const action = fromBackup(ofMetadata);
      const remedy = action ? { action } : REBUILD_METADATA;
      return unhealthy(`The metadata table's hoodie.properties ${ofMetadata.fault}.`, { pattern: PATTERN, ...remedy });
    }
    if (hasBackup)
      log.note(
        "hoodie.properties.backup is still there: an update of the properties is under way, or was interrupted.",
      );
    return healthy("hoodie.properties is sound.");
  },
});

const unreadFile = (file: string) => unread(`${file} could not be read from here, which says nothing about the table.`);

function fromBackup({ source, fault }: TableProperties): string | null {
  if (source !== "backup") return null;
  return fault === "is missing" ? BACKUP_ALONE : BACKUP_BESIDE_DAMAGE;
}
