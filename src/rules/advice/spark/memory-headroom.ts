import {
  containerLimit,
  DRIVER_HEAP,
  executorOverhead,
  formatMemory,
  memorySetting,
  OVERHEAD,
  taskHeapKey,
} from "../../../catalog/spark-memory.js";
import { maxBy } from "../../../core/collections.js";
import { percent, size } from "../../../core/format.js";
import { type Bytes, GIB, MINUTE } from "../../../core/units.js";
import { lengthOf } from "../../../derive/run/model.js";
import type { PeakMemory } from "../../../readers/spark/model.js";
import { notGiven } from "../../rule.js";
import { defineRule, tuningFor } from "../facts.js";
import { scaledHeap } from "./heap.js";

// A full heap is not reported, because a JVM fills its heap with garbage before it collects. The `gc-pressure` rule
// covers a heap that is too small.
export default defineRule({
  id: "memory-headroom",
  about: "executors close to their container's limit, or far below their heap",
  thresholds: {
    fullShare: { value: 0.95, why: "Resident memory over the container's limit, where other Spark tools warn." },
    emptyShare: { value: 0.4, why: "Peak heap over its size. Half the heap then still has a fifth to spare." },
    heapGib: { value: 4, why: "A smaller heap is not worth cutting." },
    minutes: { value: 5, why: "Spark samples memory at heartbeats, so a shorter run can miss its peak." },
  },
  check(facts, limits) {
    const { run, timeline } = facts;
    const { settings, change } = tuningFor(facts, null);
    const key = taskHeapKey(settings);
    const heap = memorySetting(settings, key);
    const peaks = run.executors.flatMap(({ id, peakMemory }) =>
      peakMemory?.heap && (id === "driver") === (key === DRIVER_HEAP) ? peakMemory : [],
    );
    if (heap === null || peaks.length === 0) return notGiven("the log has no samples of executor memory");
    const peak = (of: (sample: PeakMemory) => Bytes): Bytes => maxBy(peaks.map(of), (bytes) => bytes) ?? 0;
    const evidence = [
      { kind: "setting" as const, key, value: run.environment.spark[key] ?? "", origin: "Spark properties" },
    ];

    const resident = peak(({ jvmResident, pythonResident }) => jvmResident + pythonResident);
    const limit = containerLimit(settings);
    if (key !== DRIVER_HEAP && resident >= limit * limits.fullShare) {
      return {
        severity: "warning",
        title: `An executor held ${size(resident)}, which is ${percent(resident / limit)} of its container.`,
        detail: "YARN and Kubernetes kill a container that goes over.",
        evidence,
        action: "Leave more room beside the heap.",
        changes: [change(OVERHEAD, formatMemory(2 * executorOverhead(settings)))],
        risk: "Fewer executors fit on a host.",
      };
    }
    const used = peak((sample) => sample.heap);
    const longEnough = lengthOf(timeline) >= limits.minutes * MINUTE;
    if (!longEnough || heap < limits.heapGib * GIB || used >= heap * limits.emptyShare) return [];
    return {
      severity: "info",
      title: `No executor was seen to use more than ${size(used)} of its ${size(heap)} heap.`,
      evidence,
      action: "Halve the heap. This saves money and not time.",
      changes: [scaledHeap(facts, 1 / 2)],
      risk: "A larger batch, or a compaction that this run did not include, may need more.",
    };
  },
});
