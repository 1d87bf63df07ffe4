// The reproduction of a record key or ordering field that is missing or null.
import { codeSeries } from "../../core/format.js";
import { columnAt } from "../../readers/text/schema/column-at.js";
import { OPERATION, ORDERING, RECORD_KEY } from "../../rules/config/facts.js";
import { safePath, withColumn } from "./columns.js";
import type { PlannedWrite, Planner, ReproFacts, ReproPlan } from "./plan.js";
import { fieldsInOption, planWrite, userOptions, withOptions } from "./writer.js";

const KEY_FAILURE = "HoodieKeyException|field not found in record|can not be null|Ordering (?:value|field)";

const KEY_FIELD = /for fields?: ["[]([^"\]]{1,400})["\]]|Record key field '([^']{1,200})'|primaryKey `([^`]{1,200})`/;
const ORDERING_FIELD =
  /(?<![\w.,-])([\w.]{1,200})\(Part -|The value of ([\w.]{1,200}) can|Ordering field '([^']{1,200})'|preCombine\w+ `([^`]{1,200})`/;
const NO_SUCH_FIELD = /not found in record|does not exist|Can't find/;

function namedBy(pattern: RegExp, message: string): string | undefined {
  const fields = pattern.exec(message)?.slice(1).find(Boolean)?.split(",");
  return fields?.map((field) => safePath(field.trim())).join(",");
}

export const missingKey: Planner = (facts) => {
  const { message } = facts;
  const columns = facts.incomingColumns ?? facts.tableColumns;
  const user = userOptions(facts);
  const asOrdering = namedBy(ORDERING_FIELD, message);
  const isOrdering = asOrdering
    ? !fieldsInOption(user, RECORD_KEY).includes(asOrdering)
    : /Ordering value/.test(message);
  const key = isOrdering ? ORDERING : RECORD_KEY;
  const named = asOrdering ?? namedBy(KEY_FIELD, message);
  const options = { ...(named && { [key]: named }), ...user, [OPERATION]: "upsert" };
  const fields = fieldsInOption(planWrite(null, options).options, key);
  const absent = fields.filter((field) => (columns ? !columnAt(columns, field) : NO_SUCH_FIELD.test(message)));
  return absent.length > 0 && (named ?? user[key])
    ? absentField(facts, options, key, absent)
    : nullField(facts, options, key);
};

const describeRole = (key: string): string => (key === ORDERING ? "ordering field" : "record key");

function absentField(facts: ReproFacts, options: PlannedWrite["options"], key: string, absent: string[]): ReproPlan {
  const columns = facts.incomingColumns ?? facts.tableColumns ?? [];
  const realName = (field: string): string =>
    columns.find(({ name }) => name.toLowerCase() === field.toLowerCase())?.name ?? "repro_real_column";
  const real = fieldsInOption(options, key).map((field) => (absent.includes(field) ? realName(field) : field));
  const fixed = planWrite(columns, { ...options, [key]: real.join(",") });
  return {
    shows: `The ${describeRole(key)} is ${codeSeries(absent)}, and the batch has no such column.`,
    fix: `The ${describeRole(key)} names a column of the batch, letter for letter.`,
    first: null,
    // A key of several fields fails only when none of them has a value.
    failing: withOptions(fixed, { [key]: absent.join(",") }),
    fixed,
    expected: KEY_FAILURE,
    notes: ["Even a failed first write stores the wrong name in `hoodie.properties`, so the fix goes to a new table."],
  };
}

function nullField(facts: ReproFacts, options: PlannedWrite["options"], key: string): ReproPlan {
  const base = planWrite(facts.incomingColumns ?? facts.tableColumns, options);
  const fields = fieldsInOption(base.options, key);
  let { columns } = base;
  for (const field of fields)
    columns = withColumn(columns, field, columnAt(columns, field)?.type ?? { kind: "string" });
  const fixed = { ...base, columns };
  return {
    shows: `A row has null in its ${describeRole(key)}, ${codeSeries(fields)}.`,
    fix: "Every row has a value there.",
    first: null,
    failing: { ...fixed, values: Object.fromEntries(fields.map((field) => [field, null])) },
    fixed,
    expected: KEY_FAILURE,
    notes:
      key === ORDERING
        ? ["Whether a null ordering value fails depends on the release and on how rows are merged."]
        : [],
  };
}
