// Schemas as a session shows them. Their types are in SQL, so each form is rewritten as a column list.
import { InputError } from "../../../core/errors.js";
import type { Column } from "../model.js";
import { listedColumns } from "./ddl.js";

/** What a notebook prints for a DataFrame: `DataFrame[id: bigint, city: string]`. */
const DATA_FRAME = /^[ \t]{0,80}DataFrame\[(.*)\][ \t]{0,80}$/gm;
/** `df.dtypes`: `[('id', 'bigint'), ('city', 'string')]`. */
const PAIR = String.raw`\('([^'\n]{1,200})', '([a-z][^'\n]{0,20000})'\)`;
const PAIRS = new RegExp(String.raw`^[ \t]{0,80}\[(?=${PAIR})[^\][]*\]`, "gm");
/** `DESCRIBE`, as `show()` and beeline frame it, or with the tabs of `spark-sql`. */
const ROW = /^\|? {0,200}([\p{L}_][\p{L}\p{M}\p{N}_-]{0,200}) {0,200}[|\t] {0,2000}([a-z][^|\t\n\r]{0,20000})/gimu;
const HEADER = /^\|? {0,200}col_name {0,200}[|\t]/im;
/** The sections after the columns repeat those that partition the table. */
const NEXT_SECTION = /^\|? {0,200}# [A-Z]/m;
/** Either would read as a change of the schema. */
const CUT_SHORT = /\.\.\. ?\||\.\.\. \d+ more fields|only showing top/;

export function describedColumns(text: string): Column[][] {
  const lists = [
    ...Array.from(text.matchAll(DATA_FRAME), ([, list = ""]) => list),
    ...Array.from(text.matchAll(PAIRS), ([pairs]) => listOf([...pairs.matchAll(new RegExp(PAIR, "g"))])),
    describedTable(text),
  ];
  const schemas = lists.map(listedColumns).filter((columns) => columns.length > 0);
  if (schemas.length > 0 && CUT_SHORT.test(text)) {
    throw new InputError("a schema was cut short where it was shown (`printSchema()` prints all of it)");
  }
  return schemas;
}

/** One row without the header may be any text. */
function describedTable(text: string): string {
  const header = text.search(HEADER);
  const [section = ""] = text.slice(Math.max(0, header)).split(NEXT_SECTION, 1);
  const rows = [...section.replace(HEADER, "-").matchAll(ROW)];
  return header >= 0 || rows.length > 1 ? listOf(rows) : "";
}

const listOf = (matches: RegExpMatchArray[]): string =>
  matches.map(([, name, type]) => `\`${name}\` ${type?.trim()}`).join(", ");
