import { formatMemory, taskHeap, taskHeapKey } from "../../../catalog/spark-memory.js";
import type { Change } from "../../../core/finding.js";
import { type AdviceFacts, tuningOf } from "../facts.js";

/** Proposes a multiple of the heap in which tasks run. */
export function scaledHeap(facts: AdviceFacts, factor: number): Change {
  const { settings, change } = tuningOf(facts, null);
  return change(taskHeapKey(settings), formatMemory(factor * taskHeap(settings)));
}
