import { hasGlobalIndex } from "../../../derive/ledger/run-writes.js";
import type { Tuning } from "../facts.js";

export const INDEX_TYPE = "hoodie.index.type";

/** Choices that are hard to undo are reported, and never proposed as a change. */
export const LASTING_INDEXES =
  "Weigh a record index (from 0.14) or, for a stable number of keys, a bucket index. Neither scans the table, but both fix their size when they are built.";

/** A global index keeps keys unique across partitions, so what replaces it has to be global too. */
export const indexLike = ({ settings }: Tuning, type: "BLOOM" | "SIMPLE"): string =>
  hasGlobalIndex(settings) ? `GLOBAL_${type}` : type;
