// The settings of V8 that the command line changes. They hold for the whole process, so the library changes none. A
// short command is spared them, because any change of V8's settings slows the loading of code.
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
 * Call this as an event log is read. The scanner is one hot loop, which gains from all that V8 inlines into it. The
 * analysis that follows is dozens of passes that each run once, and there most inlining costs more than it saves.
 *
 * This budget can be changed while V8 is compiling. The limit for a single function, `--max-inlined-bytecode-size`,
 * cannot: a change at the wrong moment fails one of V8's own checks, and that aborts the process.
 */
export function inlineLessAfterLongRead(done: number, total: number | null): void {
  if (done === total && performance.now() > LONG_READ) change("--max-inlined-bytecode-size-cumulative=150");
}
