// Finds the one assignment that decides a variable in Python, Scala or Java. The code is a fragment and is not parsed,
// so anything that might bind the name again leaves its value unknown.
import { groupBy, memoize } from "../../../core/collections.js";
import { lazy } from "../../../core/data.js";

/** Only this much of a line is looked at on either side of a name. */
const REACH = 200;

const DECLARES = /^([ \t]*)(?:(?:private|public|static|val|var|final|String|int|long|boolean) ){0,4}$/;
const ASSIGNS = /^(?:: ?\w+)? ?= ?(?!=)/;
/** `x *= 2`, `x = 2`, `x := 2`, `x++`, `x: Int`, `x <- list`, `x =>`, and `x, y = pair`. */
const BINDS_BEFORE = /^ ?(?:[-+*/%|&^<>:]{0,3}=(?!=)|\+\+|--|: ?[A-Za-z]|<-|(?:, ?\w+){1,9}\)? ?=(?!=))/;
/** A parameter, a loop's variable, an import, or a declaration with a Java type. */
const BINDS_AFTER = /\b(?:def|lambda|for|import|global|case)\b[^:={]*$|\b(?:as|String|int|long|boolean|Integer|Long) $/;
/** A parameter on a line of its own. */
const ALONE = /^\s*[,)]?\s*$/;

interface Assignment {
  /** Where its value starts. */
  start: number;
  indent: number;
}

/**
 * Returns a function that finds where a variable's value is written, for a use of the variable at a given offset. It
 * returns `null` when that is not certain.
 */
export function assignmentFinder(code: string): (name: string, usedAt: number) => number | null {
  const words = lazy(() => groupBy(code.matchAll(/(?<![\w."'])[A-Za-z_]\w{0,80}(?![\w"'])/g), ([word]) => word));
  const linesIndentedLessThan = memoize((indent: number): number[] =>
    Array.from(code.matchAll(new RegExp(`\\n[ \\t]{0,${indent - 1}}\\S`, "g")), ({ index }) => index),
  );
  const onlyAssignment = memoize((name: string): Assignment | null => {
    const [only, other] = (words().get(name) ?? []).filter(({ index }) => binds(code, index, name));
    return only && !other ? assignmentAt(code, only.index, name) : null;
  });
  return (name, usedAt) => {
    const assignment = onlyAssignment(name);
    if (!assignment) return null;
    const { start, indent } = assignment;
    if (indent === 0) return start;
    // An indented assignment holds only for the rest of its own block.
    const blockEnd = linesIndentedLessThan(indent).find((offset) => offset > start) ?? code.length;
    return start < usedAt && usedAt < blockEnd ? start : null;
  };
}

function lineAround(code: string, at: number, name: string): [before: string, after: string] {
  const end = at + name.length;
  const before = code.slice(Math.max(0, at - REACH), at).split(/[\n\r]/);
  return [before.at(-1) ?? "", code.slice(end, end + REACH).split(/[\n\r]/, 1)[0] ?? ""];
}

function binds(code: string, at: number, name: string): boolean {
  const [before, after] = lineAround(code, at, name);
  return BINDS_BEFORE.test(after) || BINDS_AFTER.test(before) || (before.trim() === "" && ALONE.test(after));
}

function assignmentAt(code: string, at: number, name: string): Assignment | null {
  const [before, after] = lineAround(code, at, name);
  const [indent, operator] = [DECLARES.exec(before)?.[1], ASSIGNS.exec(after)?.[0]];
  if (indent === undefined || operator === undefined) return null;
  return { start: at + name.length + operator.length, indent: indent.length };
}
