// The settings of V8 that the command line changes. They hold for the whole process, so the library changes none. A
// short command is spared them, because any change of V8's settings slows the loading of code.
import { lazy } from "../../core/data.js";
import { type Millis, SECOND } from "../../core/units.js";

const LONG_COMMAND: Millis = 3 * SECOND;
const LONG_READ: Millis = 0.2 * SECOND;

const change = (setting: string): void => process.getBuiltinModule("node:v8").setFlagsFromString(setting);

/**
 * V8 lets its heap grow to four times what is in use before it collects, which on the largest inputs is hundreds of
 * megabytes.
 */
export function collectGarbageSoonerInLongCommand(): void {
  setTimeout(change, LONG_COMMAND, "--heap-growing-percent=10").unref();
}

/**
 * Call this as an event log is read. Collecting and analysing a log is hundreds of small functions. Compiling them takes
 * time from the cores that scan, and most inlining costs more than it saves.
 *
 * This budget can be changed while V8 is compiling. The limit for a single function, `--max-inlined-bytecode-size`,
 * cannot: a change at the wrong moment fails one of V8's own checks, and that aborts the process.
 */
export function inlineLessInLongRead(): void {
  if (performance.now() > LONG_READ) inlineLess();
}

const inlineLess = lazy(() => change("--max-inlined-bytecode-size-cumulative=150"));
