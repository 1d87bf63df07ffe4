import { formatMemory, taskHeap, taskHeapKey } from "../../../catalog/spark-memory.js";
import type { Change } from "../../../core/finding.js";
import { type AdviceFacts, tuningFor } from "../facts.js";

/** Proposes a multiple of the heap in which tasks run. */
export function scaledHeap(facts: AdviceFacts, factor: number): Change {
  const { settings, change } = tuningFor(facts, null);
  return change(taskHeapKey(settings), formatMemory(factor * taskHeap(settings)));
}
