// Finds settings in code: JSON, Python dicts, Scala and Java maps and `.option(...)` calls. People usually paste
// fragments, so pairs are picked out one by one, and the code around them need not be valid.
import { keyOfFlinkConstant } from "../../../catalog/flink-options.js";
import { groupBy, unique } from "../../../core/collections.js";
import { type ConfigEntry, type FoundSettings, isKey, QUOTED_KEY, unquote } from "./entry.js";
import { expressionAt, makeEvaluator, withoutComments } from "./expression.js";
import { isShortOption, withFullName } from "./short-names.js";
import { sqlClauses } from "./sql.js";

const CONSTANT = String.raw`(?<![\w.])(?:\w{1,60}\.)?[A-Z][A-Z_]{3,60}(?:\.key)?(?:\(\))?`;
const CALL = String.raw`\b(?:option|config|set|put|setProperty|set(?:String|Boolean|Integer|Long|Double))\(\s{0,80}`;
const KEY = new RegExp(
  String.raw`(?<call>${CALL})?(?<key>${QUOTED_KEY}|${CONSTANT})\]?\s{0,80}(?<separator>->|=>|[:=,])\s{0,80}(?=["'\w($-])`,
  "g",
);
/** Between two pairs, these end one set of options, or begin another set or another branch of the code. */
const NEXT_SET = /\}|\bMap\(|\b(?:if|elif|else|case|except|def)\b|\.(?:save|saveAsTable|start|load)\(/;

/** `set` numbers the dict, map or chain of calls that holds it. */
type Pair = ConfigEntry & { form: string; set: number };

/** The constants of `DataSourceWriteOptions` and `HoodieWriteConfig` that Hudi's quick start uses. */
const WRITE = "hoodie.datasource.write";
const KEY_OF_CONSTANT = new Map([
  ["RECORDKEY_FIELD", `${WRITE}.recordkey.field`],
  ["PARTITIONPATH_FIELD", `${WRITE}.partitionpath.field`],
  ["PRECOMBINE_FIELD", `${WRITE}.precombine.field`],
  ["OPERATION", `${WRITE}.operation`],
  ["TABLE_TYPE", `${WRITE}.table.type`],
  ["PAYLOAD_CLASS", `${WRITE}.payload.class`],
  ["KEYGENERATOR_CLASS", `${WRITE}.keygenerator.class`],
  ["HIVE_STYLE_PARTITIONING", `${WRITE}.hive_style_partitioning`],
  ["INDEX_TYPE", "hoodie.index.type"],
  ["TBL", "hoodie.table.name"],
  ["TABLE", "hoodie.table.name"],
]);

export function codeSettings(text: string): FoundSettings[] {
  const { clauses, rest } = sqlClauses(withoutComments(text));
  const pairs = withAlternativesUnresolved(pairsIn(rest));
  return [...clauses, ...[...groupBy(pairs, ({ form }) => form)].map(([form, entries]) => ({ form, entries }))];
}

function pairsIn(code: string): Pair[] {
  const evaluate = makeEvaluator(code);
  const pairs: Pair[] = [];
  let [set, end] = [0, 0];
  for (const { 0: head, groups = {}, index } of code.matchAll(KEY)) {
    const { call, separator } = groups;
    const valueAt = index + head.length;
    const mayBeConstant = call !== undefined || separator === "->";
    const key = resolveKey(groups.key ?? "", mayBeConstant, code.slice(valueAt, valueAt + 8));
    // A comma divides the items of any list; only inside a call or a tuple does it divide a pair.
    if (key === null || index < end || (separator === "," && !call && code[index - 1] !== "(")) continue;
    if (NEXT_SET.test(code.slice(end, index))) set++;
    const expression = expressionAt(code, valueAt);
    end = valueAt + expression.length;
    const form = call ? "option calls" : separator === ":" ? "JSON or a Python dict" : "a map in code";
    pairs.push(withFullName({ form, set, key, offset: index, ...evaluate(expression, index) }));
  }
  return pairs;
}

/** A job may hold options for a first load and for later ones, or for two tables. Which set ran is not in its text. */
function withAlternativesUnresolved(pairs: Pair[]): Pair[] {
  const varies = (alike: Pair[]): boolean =>
    alike[0]?.set !== alike.at(-1)?.set && unique(alike.map(({ value }) => value)).length > 1;
  const open = new Set([...groupBy(pairs, ({ key }) => key).values()].filter(varies).flat());
  return pairs.map((pair) => (open.has(pair) ? { ...pair, unresolved: true } : pair));
}

function resolveKey(written: string, mayBeConstant: boolean, valueStart: string): string | null {
  const literal = unquote(written);
  if (literal !== written) return isKey(literal) || isShortOption(literal, valueStart) ? literal : null;
  const [, ofFlink] = /^FlinkOptions\.([A-Z_]+)/.exec(written) ?? [];
  if (ofFlink) return keyOfFlinkConstant(ofFlink) ?? null;
  const constant = /[A-Z][A-Z_]{3,}/.exec(written)?.[0].replace(/(?:_NAME)?(?:_OPT_KEY|_PROP)?$/, "") ?? "";
  return mayBeConstant ? (KEY_OF_CONSTANT.get(constant) ?? null) : null;
}
