import type { Check } from "./check.js";
import { abandonedWrite } from "./checks/abandoned-write.js";
import { archival } from "./checks/archival.js";
import { cleaner } from "./checks/cleaner.js";
import { committedFiles } from "./checks/committed-files.js";
import { compaction } from "./checks/compaction.js";
import { duplicateBaseFiles } from "./checks/duplicate-base-files.js";
import { hiddenWrites } from "./checks/hidden-writes.js";
import { instantFiles } from "./checks/instant-files.js";
import { markers } from "./checks/markers.js";
import { mdtCompaction } from "./checks/mdt-compaction.js";
import { mdtSync } from "./checks/mdt-sync.js";
import { pendingPlan } from "./checks/pending-plan.js";
import { properties } from "./checks/properties.js";
import { recordIndex } from "./checks/record-index.js";
import { rollback } from "./checks/rollback.js";
import { savepoint } from "./checks/savepoint.js";
import { unownedFiles } from "./checks/unowned-files.js";

/** Checks that find harm to the table itself, gravest first. Any of them outranks a service that is behind. */
export const DAMAGE_CHECKS: readonly Check[] = [
  properties,
  committedFiles,
  hiddenWrites,
  instantFiles,
  mdtSync,
  duplicateBaseFiles,
];

/** The seven checks of Hudi's own health checker in its order, followed by this program's. */
export const CHECKS: readonly Check[] = [
  compaction,
  cleaner,
  savepoint,
  archival,
  mdtSync,
  mdtCompaction,
  recordIndex,
  properties,
  instantFiles,
  abandonedWrite,
  pendingPlan,
  rollback,
  markers,
  hiddenWrites,
  committedFiles,
  duplicateBaseFiles,
  unownedFiles,
];
