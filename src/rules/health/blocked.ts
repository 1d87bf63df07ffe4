// Describes a table service that cannot go on because a pending instant is in its way.

import type { PendingInstant } from "../../derive/table/model.js";
import type { Check, FaultDetails, HealthContext } from "./check.js";
import { abandonedWrite } from "./checks/abandoned-write.js";
import { pendingPlan } from "./checks/pending-plan.js";
import { rollback } from "./checks/rollback.js";
import { remedyForPending } from "./ways-out.js";

export interface Blocked {
  /** Whether the pending instant is itself a fault, and not just work in progress. */
  stuck: boolean;
  details: FaultDetails & { action: string };
}

const OWNERS: Record<string, Check> = { write: abandonedWrite, rollback };

/** What a check says when a pending instant is in its service's way. */
export async function blockedBy(context: HealthContext, pending: PendingInstant): Promise<Blocked> {
  const owner = OWNERS[pending.kind] ?? pendingPlan;
  const fault = (await context.judge(owner)).fault;
  const stuck = fault !== null && (fault.instant === pending.time || pending.writer === "gone");
  return {
    stuck,
    details: {
      instant: pending.time,
      cause: stuck ? owner : undefined,
      ...remedyForPending(pending, context.job),
    },
  };
}
