import { numberOf } from "../../../catalog/config.js";
import { count, size } from "../../../core/format.js";
import { MIB } from "../../../core/units.js";
import { tableName } from "../../../derive/table/history.js";
import { defineRule, tuningForTable } from "../facts.js";

const KEY = "hoodie.compaction.target.io";
/** 500 GiB, in the key's unit of MiB. */
const DEFAULT_CAP = 512_000;

export default defineRule({
  id: "compaction-io-cap",
  about: "a compaction that its I/O limit cuts short",
  needs: ["tables"],
  thresholds: {
    usedShare: {
      value: 1,
      why: "A plan takes file groups until their I/O passes the limit, so one that was cut short has used all of it.",
    },
  },
  check: (facts, limits) =>
    facts.tables.flatMap((table) => {
      const { compaction } = table;
      if (!compaction?.ioBytes) return [];
      const { settings, change } = tuningForTable(facts, table);
      const set = numberOf(settings, KEY);
      const cap = set ?? DEFAULT_CAP;
      if (compaction.ioBytes < cap * MIB * limits.usedShare) return [];
      // If the evidence does not show the limit, it is assumed to be the default only when the plan stopped within one
      // file group of the default.
      if (set === null && compaction.ioBytes * (1 - 2 / compaction.slices) > cap * MIB) return [];
      return {
        severity: "warning",
        title: `The last compaction plan of ${tableName(table)} stopped at ${count(compaction.slices, "file group")}, on reaching its I/O limit of ${size(cap * MIB)}.`,
        detail: `Any other file group keeps its logs. \`${KEY}\` counts MiB: 2 TiB is 2097152.`,
        evidence: [{ kind: "instant", time: compaction.time }],
        action: "Raise the limit.",
        changes: [change(KEY, Math.max(DEFAULT_CAP, 4 * cap))],
        risk: "Each compaction takes longer.",
      };
    }),
});
