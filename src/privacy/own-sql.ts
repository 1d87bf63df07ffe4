// The Spark SQL that this program writes. Apart from the names of tables and columns, which stay, a user's text stands
// in it only inside single quotes (see `sqlString`). So the statement stays readable, and only its strings are judged.
import type { Names } from "./names.js";
import { redactSetting } from "./settings.js";
import { redactValue } from "./text.js";
import { isOwnPhrase, isOwnWord } from "./vocabulary.js";

const STRING = /(?:'([\w.]+)' = |\b(path|LOCATION) )?'([^']*)'/g;

export function redactOwnSql(names: Names, sql: string): string {
  return sql.replace(STRING, (piece, option: string | undefined, place: string | undefined, value: string) => {
    const isOurs = !place && !option?.startsWith("hoodie.") && (isOwnWord(value) || isOwnPhrase(value));
    if (isOurs) return piece;
    const redacted = option?.startsWith("hoodie.") ? redactSetting(names, option, value) : redactValue(names, value);
    return `${piece.slice(0, -value.length - 1)}${redacted}'`;
  });
}
