// The reproduction of a partition value that the timestamp key generator cannot parse.

import { enumOf, listOf, stringOf } from "../../catalog/config.js";
import { KEY_GENERATOR, ORDERING, PARTITION, RECORD_KEY } from "../../rules/config/facts.js";
import { withColumn } from "./columns.js";
import type { Planner } from "./plan.js";
import { fieldsInOption, keyGeneratorClass, planWrite, userOptions } from "./writer.js";

const TYPE = "hoodie.keygen.timebased.timestamp.type";
const INPUT = "hoodie.keygen.timebased.input.dateformat";
const OUTPUT = "hoodie.keygen.timebased.output.dateformat";

/** 2024-01-23 14:56:07.123456789 UTC, by Joda-Time's pattern letters. */
const INVENTED: Record<string, string> = { y: "2024", Y: "2024", M: "01", d: "23", H: "14", h: "02", m: "56", s: "07" };
const EPOCHS: Record<string, string> = { UNIX_TIMESTAMP: "1706021767", EPOCHMILLISECONDS: "1706021767123" };

/** Only numeric fields and punctuation, so that a setting can carry nothing else into a script. */
const PLAIN_PATTERN = /^(?!.*MMM)(?:[yYMdHhmsSZT :/.+-]|'[TZ]'){1,60}$/;

function formatted(pattern: string): string {
  return pattern.replace(/'(.)'|([yYMdHhmsSZ])\2*/g, (token, quoted?: string, letter = "") => {
    if (letter === "S") return "123456789".slice(0, token.length);
    if (letter === "Z") return token.length > 1 ? "+00:00" : "+0000";
    return quoted ?? INVENTED[letter]?.slice(token.length === 2 ? -2 : 0) ?? token;
  });
}

const VALUE = /partition field ?: ?([^\n]{1,60})|partition-path \(([^)]{1,60})\)|Invalid format: "([^"]{1,60})"/;

/** A value in the form of the one that failed, with every digit invented. `null` for a form that is not recognised. */
function lookalike(message: string): string | null {
  const value = VALUE.exec(message)?.slice(1).find(Boolean)?.trim() ?? "";
  const epoch = Object.values(EPOCHS).find(({ length }) => length === value.length && /^\d+$/.test(value));
  const pattern = value
    .replace(/^\d{4}([-/.]?)\d\d\1\d\d/, "yyyy$1MM$1dd")
    .replace(/^\d\d([-/.])\d\d\1\d{4}/, "dd$1MM$1yyyy")
    .replace(/Z$/, "'Z'")
    .replace(/[+-]\d\d(:?)\d\d$/, (_, colon) => (colon ? "ZZ" : "Z"))
    .replace(
      /\d\d:\d\d(:\d\d)?(\.\d{1,9})?/,
      (_, seconds, fraction = "") => `HH:mm${seconds ? ":ss" : ""}${fraction.replace(/\d/g, "S")}`,
    );
  return epoch ?? (PLAIN_PATTERN.test(pattern) ? formatted(pattern) : null);
}

export const unparsedTimestamp: Planner = (facts) => {
  const settings = [...facts.tableProperties, ...facts.settings];
  const type = Object.keys(EPOCHS).find((name) => name === enumOf(settings, TYPE)) ?? "DATE_STRING";
  const known =
    listOf(settings, INPUT)?.filter((pattern) => PLAIN_PATTERN.test(pattern) && !/(?<!')T/.test(pattern)) ?? [];
  const seen = lookalike(facts.message);
  const patterns =
    known.length > 0 ? known.slice(0, 10) : [seen === formatted("yyyy-MM-dd") ? "yyyy/MM/dd" : "yyyy-MM-dd"];
  const good = EPOCHS[type] ?? formatted(patterns[0] ?? "");
  const isGood = (value: string): boolean => !(type in EPOCHS) && patterns.some((one) => formatted(one) === value);
  const bad = seen !== null && !isGood(seen) ? seen : "23 Jan 2024";

  const user = userOptions(facts);
  const taken = [RECORD_KEY, ORDERING].flatMap((key) => fieldsInOption(user, key));
  const field = fieldsInOption(user, PARTITION).find((name) => !taken.includes(name)) ?? "repro_time";
  const output = stringOf(settings, OUTPUT) ?? "";
  const base = planWrite(facts.incomingColumns ?? facts.tableColumns, {
    ...user,
    [PARTITION]: field,
    [KEY_GENERATOR]: keyGeneratorClass("TimestampBased"),
    [TYPE]: type,
    ...(type === "DATE_STRING" && { [INPUT]: patterns.join(",") }),
    [OUTPUT]: PLAIN_PATTERN.test(output) && !/[T:]/.test(output) ? output : "yyyy/MM/dd",
  });
  const write = { ...base, columns: withColumn(base.columns, field, { kind: "string" }) };
  const wanted = type === "DATE_STRING" ? patterns.join(",") : type;
  return {
    shows: `\`${field}\` holds the text \`${bad}\`, and the key generator expects \`${wanted}\`.`,
    fix: `The batch gives the value in the expected form, \`${good}\`.`,
    first: null,
    failing: { ...write, values: { [field]: bad } },
    // The generator takes an epoch only from a numeric column.
    fixed:
      type in EPOCHS
        ? { ...write, columns: withColumn(base.columns, field, { kind: "long" }), values: { [field]: Number(good) } }
        : { ...write, values: { [field]: good } },
    expected: "Unable to parse input partition field|Failed to properly format partition-path",
    notes:
      known.length > 0 || type in EPOCHS
        ? []
        : ["The evidence does not show the input format, so the script assumes one."],
  };
};
