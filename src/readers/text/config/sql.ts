// Settings in SQL: Flink's `WITH`, and Spark's `TBLPROPERTIES` and `OPTIONS`.
import { type ConfigEntry, type Found, QUOTED_KEY, unquote } from "./entry.js";
import { STRING } from "./expression.js";

const CLAUSE = /(?<![\w.])(?:WITH|TBLPROPERTIES|OPTIONS)\s{0,80}\((?=\s{0,200}['"\w])/gi;
const PAIR = new RegExp(
  String.raw`\s{0,200}(${QUOTED_KEY}|[\w.]{1,200})(?:\s{0,80}=\s{0,80}|\s{1,80})(${STRING}|[\w.]{1,200})\s{0,200},?(?:[ \t]{0,80}--.*)?`,
  "y",
);

/** Spark SQL's short names, in lower case. */
const KEY_OF_OPTION = new Map([
  ["primarykey", "hoodie.datasource.write.recordkey.field"],
  ["precombinefield", "hoodie.datasource.write.precombine.field"],
  ["type", "hoodie.datasource.write.table.type"],
]);
const TABLE_TYPES = new Map([
  ["cow", "COPY_ON_WRITE"],
  ["mor", "MERGE_ON_READ"],
]);

/** The settings of each clause, and the text with the clauses blanked. */
export function sqlClauses(code: string): { clauses: Found[]; rest: string } {
  const clauses: Found[] = [];
  let rest = "";
  for (const clause of code.matchAll(CLAUSE)) {
    if (clause.index < rest.length) continue;
    const entries: ConfigEntry[] = [];
    let end = clause.index + clause[0].length;
    PAIR.lastIndex = end;
    for (let pair = PAIR.exec(code); pair; pair = PAIR.exec(code)) {
      const [whole, key = "", value = ""] = pair;
      entries.push({ key: unquote(key), value: unquote(value), offset: end + whole.indexOf(key) });
      end = PAIR.lastIndex;
    }
    rest += code.slice(rest.length, clause.index).padEnd(end - rest.length);
    const connector = entries.find(({ key }) => key === "connector")?.value ?? "hudi";
    if (!/^with/i.test(clause[0])) clauses.push({ form: "Spark SQL options", entries: entries.map(fromShortName) });
    else if (connector === "hudi") clauses.push({ form: "Flink WITH clause", entries });
  }
  return { clauses, rest: rest + code.slice(rest.length) };
}

function fromShortName(entry: ConfigEntry): ConfigEntry {
  const key = KEY_OF_OPTION.get(entry.key.toLowerCase());
  if (!key) return entry;
  const type = entry.key === "type" ? TABLE_TYPES.get(entry.value.toLowerCase()) : undefined;
  return { ...entry, key, value: type ?? entry.value };
}
