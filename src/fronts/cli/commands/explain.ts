import type { Command } from "commander";
import { emit, type OutputFlags, reportCommand } from "../output.js";

export function register(parent: Command): void {
  reportCommand(parent, "explain [topic...]", "explain a pattern, ladder, operation, phase, rule or config key", [
    "explain HUDI-RCA-003",
    "explain hoodie.cleaner.commits.retained",
    "explain out of memory",
    "explain patterns",
  ])
    .option("--search", "search, even for words that name a topic")
    .action(async (words: string[], flags: OutputFlags & { search?: boolean }) => {
      const { explain } = await import("../../../api/explain.js");
      await emit(explain(words.join(" "), flags), flags, () => import("../../../render/views/explain.js"));
    });
}
