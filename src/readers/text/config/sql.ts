// Settings in SQL: Flink's `WITH`, and Spark's `TBLPROPERTIES` and `OPTIONS`.
import { type ConfigEntry, type FoundSettings, QUOTED_KEY, unquote } from "./entry.js";
import { STRING } from "./expression.js";
import { withFullName } from "./short-names.js";

const CLAUSE = /(?<![\w.])(?:WITH|TBLPROPERTIES|OPTIONS)\s{0,80}\((?=\s{0,200}['"\w])/gi;
const PAIR = new RegExp(
  String.raw`\s{0,200}(${QUOTED_KEY}|[\w.]{1,200})(?:\s{0,80}=\s{0,80}|\s{1,80})(${STRING}|[\w.]{1,200})\s{0,200},?(?:[ \t]{0,80}--.*)?`,
  "y",
);

const TABLE_NAME = String.raw`(?:[\w\x60]{1,200}\.){0,2}\x60?(\w{1,200})`;
const CREATE = new RegExp(
  String.raw`\bCREATE\s{1,80}(?:TEMPORARY\s{1,80})?TABLE\s{1,80}(?:IF NOT EXISTS\s{1,80})?${TABLE_NAME}`,
  "gi",
);
const INSERT = new RegExp(String.raw`\bINSERT\s{1,80}(?:INTO|OVERWRITE)\s{1,80}${TABLE_NAME}`, "gi");

/** Flink takes the record key and the partition fields from these parts of a statement, whatever its options say. */
const DECLARED_FIELDS: Record<string, RegExp[]> = {
  "hoodie.datasource.write.recordkey.field": [
    /\bPRIMARY KEY\s{0,80}\(([^()]{1,2000})\)/i,
    /[(,]\s{0,200}`?(\w{1,200})`?\s{1,80}\w{1,30}(?:\([\d, ]{1,20}\))?[\w ]{0,40} PRIMARY KEY\b/i,
  ],
  "hoodie.datasource.write.partitionpath.field": [/\bPARTITIONED BY\s{0,80}\(([^()]{1,2000})\)/i],
};

interface FlinkTable {
  name: string | null;
  options: ConfigEntry[];
  declared: ConfigEntry[];
}

/** The settings of each clause, and the text with the clauses blanked. */
export function sqlClauses(code: string): { clauses: FoundSettings[]; rest: string } {
  const clauses: FoundSettings[] = [];
  const flinkTables: FlinkTable[] = [];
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
    const before = code.slice(rest.length, clause.index);
    const connector = entries.find(({ key }) => key === "connector")?.value ?? "hudi";
    if (!/^with/i.test(clause[0])) clauses.push({ form: "Spark SQL options", entries: entries.map(withFullName) });
    else if (connector === "hudi") flinkTables.push({ options: entries, ...declarationIn(before, rest.length) });
    rest += before.padEnd(end - rest.length);
  }
  return { clauses: [...clauses, ...sinkSettings(flinkTables, code)], rest: rest + code.slice(rest.length) };
}

/** Reads the `CREATE TABLE` that ends a text, which starts at `offset` of the input. */
function declarationIn(text: string, offset: number): Omit<FlinkTable, "options"> {
  const create = [...text.matchAll(CREATE)].at(-1);
  if (!create) return { name: null, declared: [] };
  const statement = text.slice(create.index);
  const declared = Object.entries(DECLARED_FIELDS).flatMap(([key, forms]) => {
    const match = forms.map((form) => form.exec(statement)).find(Boolean);
    const value = match?.[1]?.replace(/[`\s]/g, "");
    return match && value ? { key, value, offset: offset + create.index + match.index } : [];
  });
  return { name: create[1] ?? null, declared };
}

/** A script may declare Hudi tables that it only reads. Where it shows which it inserts into, only those count. */
function sinkSettings(tables: FlinkTable[], code: string): FoundSettings[] {
  if (tables.length === 0) return [];
  const targets = new Set(Array.from(code.matchAll(INSERT), ([, name]) => name));
  const written = tables.filter(({ name }) => name !== null && targets.has(name));
  const sinks = written.length > 0 ? written : tables;
  return sinks.map(({ options, declared }) => {
    // The keys of several tables would look like one setting that is given twice.
    const fields = sinks.length === 1 ? declared : [];
    const inForce = options.filter(({ key }) => !fields.some((field) => field.key === key));
    return { form: "Flink WITH clause", entries: [...fields, ...inForce] };
  });
}
