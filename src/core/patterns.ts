/** V8 compiles a pattern twice, to bytecode and then to machine code, unless the first text it gets is this long. */
const LONG_TEXT = " ".repeat(1000);

/**
 * Makes a test for a regular expression that is either never used or used many times. The expression is compiled once,
 * on first use.
 */
export function lazyRegex(source: string, flags?: string): (text: string) => boolean {
  let pattern: RegExp | undefined;
  return (text) => {
    if (!pattern) {
      pattern = new RegExp(source, flags);
      pattern.test(LONG_TEXT);
    }
    return pattern.test(text);
  };
}
