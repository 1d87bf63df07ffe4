import { pointersToKeys } from "../../../catalog/config.js";
import type { Pointer } from "../../../core/finding.js";
import { holds, LOCK_MODE, LOCK_PROVIDER } from "../conditions.js";
import { claim, type Facts } from "../facts.js";
import { type PatternCode, settledBy } from "../pattern-code.js";
import { findRollbackOfWrite } from "../table-history.js";

const ID = "HUDI-RCA-006";

export const concurrentWriters: PatternCode = {
  ids: [ID],
  async refine(facts, { variant }) {
    const rollback = variant === "rolled-back" || variant === undefined ? await findRollbackOfWrite(facts) : null;
    const locked = holds("locked", facts);
    const shown = pointersToKeys(facts.settings, [LOCK_MODE, LOCK_PROVIDER]);
    const verdict = locked
      ? variant === "conflict" &&
        claim("Concurrency control is on, so this rejection is routine and no data is lost.", ...shown)
      : locked === false &&
        variant !== "lock" &&
        claim(
          "Urgent: the config has no concurrency mode with a lock provider. If two writers run, they may be corrupting the table.",
          ...(shown.length > 0 ? shown : configFiles(facts)),
        );
    // A match with no variant is only a candidate, and only a rollback in the table confirms it.
    if (variant === undefined && !rollback) return {};
    return { ...settledBy(rollback, verdict), ...(rollback && { variant: "rolled-back", confidence: "high" }) };
  },
  // A second writer's rollback takes a live write's files, and the write then fails in whatever way it next touches them.
  async takeOver(facts) {
    const end = facts.operation?.status === "failed" ? facts.operation.end : null;
    // HoodieStreamer rolls back its own write when records fail, so there a rollback shows no second writer.
    if (holds("streamer", facts) !== false || end === null || !(await findRollbackOfWrite(facts, end))) return null;
    return { id: ID, variant: "rolled-back", confidence: "high", reasons: [], details: {} };
  },
};

const configFiles = ({ evidence }: Facts): Pointer[] =>
  evidence.configs.flatMap(({ kind, source }) => (kind === "writer-config" ? { kind: "file", path: source } : []));
