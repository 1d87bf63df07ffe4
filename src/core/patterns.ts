/** V8 compiles a pattern twice, to bytecode and then to machine code, unless the first text it gets is this long. */
const LONG_TEXT = " ".repeat(1000);

/** A test for a pattern that runs many times, if at all. It is compiled on first use, and once. */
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
