// Reads schemas as a Spark session or notebook displays them. Their types are in SQL, so each form is rewritten as a
// column list and parsed as that.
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
/** Signs that the display was truncated, in a cell or in its rows. Either would look like a change of the schema. */
const CUT_SHORT = /\.\.\. ?\||\.\.\. \d+ more fields|only showing top/;

export function describedColumns(text: string): Column[][] {
  const lists = [
    ...Array.from(text.matchAll(DATA_FRAME), ([, list = ""]) => list),
    ...Array.from(text.matchAll(PAIRS), ([pairs]) => toColumnList([...pairs.matchAll(new RegExp(PAIR, "g"))])),
    describedTable(text),
  ];
  const schemas = lists.map(listedColumns).filter((columns) => columns.length > 0);
  if (schemas.length > 0 && CUT_SHORT.test(text)) {
    throw new InputError("a schema was cut short where it was shown (`printSchema()` prints all of it)");
  }
  return schemas;
}

/**
 * The column list in the output of `DESCRIBE`. Without the header it takes two rows, since a single one could be any
 * text.
 */
function describedTable(text: string): string {
  const header = text.search(HEADER);
  const [section = ""] = text.slice(Math.max(0, header)).split(NEXT_SECTION, 1);
  const rows = [...section.replace(HEADER, "-").matchAll(ROW)];
  return header >= 0 || rows.length > 1 ? toColumnList(rows) : "";
}

const toColumnList = (matches: RegExpMatchArray[]): string =>
  matches.map(([, name, type]) => `\`${name}\` ${type?.trim()}`).join(", ");
