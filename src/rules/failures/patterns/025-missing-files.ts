import { holds } from "../conditions.js";
import { claim } from "../facts.js";
import { type PatternCode, settledBy } from "../pattern-code.js";
import { findCleanThatDeleted } from "../table-history.js";

const DANGLING_FILE = "HUDI-RCA-025";
const FILE_REMOVED = "HUDI-RCA-115";

/** A clean or a stale listing is a likelier reason for a missing file than a dangling one, so those are tried first. */
export const missingFiles: PatternCode = {
  ids: [DANGLING_FILE, FILE_REMOVED],
  followsFrom: ["HUDI-RCA-006", "HUDI-RCA-026"],
  async refine(facts, { id, variant, details: { file } }, [underlying]) {
    const removal = file === undefined ? null : await findCleanThatDeleted(facts, file);
    if (removal) return { ...settledBy(removal), id: FILE_REMOVED, variant: undefined, confidence: "high" };
    if (underlying?.pattern) return { id: underlying.pattern, variant: undefined };
    const lost = facts.faults?.find(
      ({ check, finding }) => check === "committed-files" && file && finding.detail?.includes(file),
    );
    if (lost) {
      const reason = claim(
        "A commit lists that file and no clean took it, so something outside Hudi did.",
        ...lost.finding.evidence,
      );
      return { ...settledBy(reason), id: FILE_REMOVED, variant: undefined, confidence: "high" };
    }
    const listedByMetadata = id === DANGLING_FILE && variant === "compaction" && holds("metadata-table", facts);
    return listedByMetadata ? { id: FILE_REMOVED, variant: undefined } : {};
  },
};
