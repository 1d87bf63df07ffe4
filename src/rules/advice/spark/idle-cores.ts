import { sum } from "../../../core/collections.js";
import { count, duration, percent } from "../../../core/format.js";
import { MINUTE } from "../../../core/units.js";
import { missingEvidence, notApplicable } from "../../rule.js";
import { defineRule, tuningFor } from "../facts.js";

export default defineRule({
  id: "idle-cores",
  about: "a cluster that is mostly paid for and not used",
  thresholds: {
    busyShare: {
      value: 0.3,
      why: "Other Spark tools call 20% to 30% critical. A Hudi write always has steps on the driver.",
    },
    idleCoreMinutes: { value: 60, why: "Less than an hour of one core is not worth a change." },
  },
  check(facts, limits) {
    const { slots, timeline } = facts;
    const available = slots.timeIn(timeline);
    if (available === 0) return missingEvidence("the log shows no executor");
    if (slots.most === 1) return notApplicable("there is one slot");
    const busy = sum(timeline.time.phases, ({ taskTimeMs }) => taskTimeMs);
    if (busy / available >= limits.busyShare || available - busy < limits.idleCoreMinutes * MINUTE) return [];
    const dynamic = tuningFor(facts, null).change("spark.dynamicAllocation.enabled", true);
    const { start, end, time } = timeline;
    return {
      severity: "info",
      title: `Tasks used ${percent(busy / available)} of a cluster of up to ${count(slots.most, "slot")}.`,
      detail: `No task ran for ${duration(time.driverMs)} of ${duration(end - start)}. This costs money and not time: more executors will not help.`,
      evidence: [{ kind: "interval", start, end }],
      action: "Run on fewer executors, or let Spark release the idle ones.",
      changes: dynamic.current === "true" ? [] : [dynamic],
      risk: "The widest stages take longer. Spark keeps an executor while it holds cached or shuffle data.",
    };
  },
});
