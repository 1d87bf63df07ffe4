// The value of an expression in Python, Scala or Java, where its text alone decides it.
import { type ConfigEntry, toSpaces, unquote } from "./entry.js";
import { assignmentFinder } from "./variables.js";

export const STRING = String.raw`"(?:[^"\\\n]|\\.){0,20000}"|'(?:[^'\\\n]|\\.|''){0,20000}'`;
const LONG_STRING = `"""[^]{0,20000}?"""|'''[^]{0,20000}?'''`;
const LINE_COMMENT = String.raw`(?<![^\s,;(){])(?:#|//|-- ).*`;
/** A block comment must follow white space, because a path may contain `/*`. */
const BLOCK_COMMENT = String.raw`(?<!\S)/\*[^]*?(?:\*/|$(?![^]))`;
const STRING_OR_COMMENT = new RegExp(String.raw`(?<!\\)(?:${STRING})|(${LINE_COMMENT}|${BLOCK_COMMENT})`, "g");

const TOKEN = new RegExp(String.raw`${LONG_STRING}|${STRING}|\s+|[\w.$]+|[^]`, "y");
/**
 * An expression continues on the next line only with an operator, or with a string that Python joins to the one before.
 */
const GOES_ON = new RegExp(String.raw`[+*] |(?:if|else)\b|(?:${STRING})(?!\s{0,80}(?:[:=]|->))`, "y");
const MOST_TOKENS = 200;

const LITERAL = new RegExp(`^(?:${STRING})$`);
const NUMBER = /^-?\d[\d_]*(?:\.\d+)?L?$/;
const TO_TEXT = /^(?:str|String\.valueOf)?\((.*)\)(?:\.toString(?:\(\))?)?$|^(.*)\.toString(?:\(\))?$/s;
const VALUE_OF_CONSTANT = new Map([
  ["COW_TABLE_TYPE", "COPY_ON_WRITE"],
  ["MOR_TABLE_TYPE", "MERGE_ON_READ"],
]);

export function withoutComments(code: string): string {
  return code.replace(STRING_OR_COMMENT, (whole, comment) => (comment ? toSpaces(whole) : whole));
}

/** The expression that starts at the offset: up to the comma, bracket or line end that closes it. */
export function expressionAt(code: string, start: number): string {
  let end = start;
  for (let depth = 0, tokens = 0; tokens < MOST_TOKENS; tokens++) {
    TOKEN.lastIndex = end;
    const token = TOKEN.exec(code)?.[0];
    if (token === undefined || (depth === 0 && /^[,;)\]}`]/.test(token))) break;
    GOES_ON.lastIndex = TOKEN.lastIndex;
    if (depth === 0 && /^[^\S\n\r]*[\n\r]/.test(token) && !GOES_ON.test(code)) break;
    depth += Number("([{".includes(token)) - Number(")]}".includes(token));
    end += token.length;
  }
  return code.slice(start, end).trimEnd();
}

/**
 * Gives a function that evaluates the expression at an offset of this code. An expression whose value the text does not
 * decide is `unresolved`, and is kept as written.
 */
export function makeEvaluator(
  code: string,
): (expression: string, at: number) => Pick<ConfigEntry, "value" | "unresolved"> {
  const findAssignment = assignmentFinder(code);
  const variable = (name: string, at: number): string | undefined => {
    const start = findAssignment(name, at);
    if (start === null) return undefined;
    const assigned = expressionAt(code, start);
    // A comma or bracket after the value shows that this is a keyword argument or a parameter's default, and not a
    // variable.
    return /[,)]/.test(code.charAt(start + assigned.length)) ? undefined : literal(assigned);
  };
  return (expression, at) => {
    const value = literal(expression) ?? variable(expression, at) ?? hudiConstant(expression);
    return value === undefined ? { value: expression.replace(/\s+/g, " "), unresolved: true } : { value };
  };
}

function literal(expression: string): string | undefined {
  const [, called, converted] = TO_TEXT.exec(expression) ?? [];
  const inner = (called ?? converted ?? expression).trim();
  if (LITERAL.test(inner)) return unquote(inner);
  if (/^(?:true|false)$/i.test(inner)) return inner.toLowerCase();
  const factors = inner.split("*").map((factor) => factor.trim());
  if (!factors.every((factor) => NUMBER.test(factor))) return undefined;
  const digits = factors.map((factor) => factor.replace(/[_L]/g, ""));
  return digits.length === 1 ? digits[0] : String(digits.reduce((product, factor) => product * Number(factor), 1));
}

function hudiConstant(expression: string): string | undefined {
  const [, type] = /^HoodieTableType\.([A-Z_]+)(?:\.(?:name|toString)(?:\(\))?)?$/.exec(expression) ?? [];
  const [, constant = ""] = /^(?:\w+\.)?([A-Z_]+)_OPT_VAL(?:\(\))?$/.exec(expression) ?? [];
  return type ?? VALUE_OF_CONSTANT.get(constant) ?? /^(\w+)_OPERATION$/.exec(constant)?.[1]?.toLowerCase();
}
