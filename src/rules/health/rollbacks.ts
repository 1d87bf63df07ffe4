import type { Instant } from "../../readers/hudi/table.js";
import { affordable } from "./commits.js";
import type { Examination } from "./examination.js";

export interface Rollback {
  instant: Instant;
  /** The times that it rolled back; `null` when it cannot be read. */
  targets: string[] | null;
  /** Files that it could not delete. */
  failures: number;
}

/** The newest completed rollbacks, oldest first. */
export function recentRollbacks(exam: Examination): Promise<Rollback[]> {
  return exam.table.map(affordable(exam.completed("rollback")), async (instant) => {
    const result = await exam.table.result(instant);
    if (result?.kind !== "rollback") return { instant, targets: null, failures: 0 };
    return { instant, targets: result.targets.map(({ time }) => time), failures: result.failed.length };
  });
}
