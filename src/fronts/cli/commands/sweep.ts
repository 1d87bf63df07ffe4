import { once } from "node:events";
import { type Command, Option } from "commander";
import type { SweepLine, SweepOptions, SweepSummary } from "../../../api/sweep.js";
import { InputError } from "../../../core/errors.js";
import { printableJson } from "../../../render/printable.js";
import { positive } from "../options.js";
import { EXIT, emit, type OutputFlags, reading, reportCommand, say } from "../output.js";

interface Flags extends OutputFlags, SweepOptions {
  summary?: boolean;
  saved?: boolean;
}

const loadView = () => import("../../../render/views/sweep.js");

export function register(parent: Command): void {
  const saved = new Option("--saved", "the inputs are lines of an earlier sweep: print their summary");
  reportCommand(parent, "sweep [prefix...]", "read many event logs or tables, and print one JSON line for each", [
    "sweep s3://logs/2026-10-20 s3://lake > fleet.jsonl",
    "sweep --saved fleet.jsonl",
    "sweep s3://lake --only tables --summary",
    "sweep - < paths.txt",
  ])
    .option("--summary", "print the ranked summary instead of the lines (so do --markdown and --html)")
    .addOption(saved.conflicts(["only", "jobs", "timeout", "applyAllDefaults", "upgradeTo"]))
    .addOption(new Option("--only <kind>", "look for one kind alone").choices(["logs", "tables"]))
    .option("-j, --jobs <count>", "worker processes (default: one for each core, and four more for S3)", positive)
    .option("--timeout <seconds>", "give up on an input that makes no progress for so long (default: 300)", positive)
    .option("--apply-all-defaults", "take each table's writer to run on default settings")
    .option("--upgrade-to <release>", "also tell what an upgrade to this Hudi release would do to each table")
    .action(run);
}

async function run(prefixes: string[], flags: Flags): Promise<void> {
  if (prefixes.length === 0 && process.stdin.isTTY) throw new InputError("give a prefix, or paths on stdin");
  const inputs = prefixes.length > 0 ? prefixes : ["-"];
  const { sweep, summariseSweep, summariseSaved } = await import("../../../api/sweep.js");
  if (flags.saved) return emit(await summariseSaved(inputs, reading()), flags, loadView);

  const summarises = flags.summary || flags.markdown || flags.html !== undefined;
  const lines = sweep(inputs, flags);
  const summary = await summariseSweep(summarises ? lines : printEach(lines));
  if (summarises) await emit(summary, flags, loadView);
  else for (const note of [(await loadView()).headline(summary), ...summary.warnings]) say(note);
  process.exitCode = sweepExitCode(summary, inputs);
}

async function* printEach(lines: AsyncIterable<SweepLine>): AsyncGenerator<SweepLine> {
  for await (const line of lines) {
    if (!process.stdout.write(`${printableJson(line)}\n`)) await once(process.stdout, "drain");
    yield line;
  }
}

/** Paths on stdin may be one slice of a larger list, so with stdin it is not an error if none could be read. */
function sweepExitCode({ runs, tables, faults }: SweepSummary, inputs: string[]): number {
  if (faults > 0) return EXIT.checkFailed;
  return runs.total + tables.total === 0 && !inputs.includes("-") ? EXIT.badInput : 0;
}
