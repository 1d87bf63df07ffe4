// Column lists in the SQL of Spark, Hive, Flink and Trino.
import type { Column, DataType } from "../model.js";
import { checkedNextDepth, simpleType } from "./types.js";

const CREATE =
  /\bCREATE\s{1,80}(?:\w{1,20}\s{1,80}){0,3}TABLE\s{1,80}(?:IF NOT EXISTS\s{1,80})?[\w.`"${}-]{1,500}\s{0,80}\(/gi;
/** The start of a line that begins with a name and a type. */
const BARE_LIST =
  /^[ \t"'(]{0,80}(?:struct<)?(?=(?:`[^`\n]{1,200}`|[\p{L}\p{M}\p{N}_-]{1,200})[ \t:]{1,80}(?:(?:big|small|tiny)?int|integer|long|string|(?:var)?char|double|float|boolean|binary|date|timestamp\w*|decimal|struct|array|map)\b)/imu;
const TOKEN =
  /(?:\s+|--.*(?!.)){0,1000}(`[^`\n]{0,1000}`|"[^"\n]{0,5000}"|'(?:[^'\\\n]|\\.){0,5000}'|[\p{L}\p{M}\p{N}_$.-]+|\S|$)/uy;
const NOT_A_COLUMN = /^(?:(?:PRIMARY|FOREIGN) KEY|WATERMARK FOR|CONSTRAINT \S+)$/i;
const CLOSERS = new Set([",", ")", ">", ";", ""]);

/** The columns of each `CREATE TABLE`, or of a text that is nothing but a column list. */
export function ddlColumns(text: string): Column[][] {
  const tables: Column[][] = [];
  let end = 0;
  for (const create of text.matchAll(CREATE)) {
    if (create.index < end) continue;
    const parser = new DdlParser(text, create.index + create[0].length);
    tables.push(parser.table());
    end = parser.offset;
  }
  return tables.length > 0 ? tables : [bareColumns(text)];
}

/**
 * Reads `id BIGINT, name STRING` or `struct<id:bigint>`. A sentence can begin like a column, so a single column counts
 * only if nothing follows it.
 */
function bareColumns(text: string): Column[] {
  const start = BARE_LIST.exec(text);
  if (!start) return [];
  const list = text.slice(start.index + start[0].length);
  const columns = listedColumns(list);
  const isList = columns.filter(isTyped).length > 1 || /^\S+(?:\s+\S+)?(?: not null)?$/i.test(list.trim());
  return isList ? columns : [];
}

/** The columns of a comma-separated list. Empty unless most of their types are known. */
export function listedColumns(list: string): Column[] {
  const columns = new DdlParser(list, 0).columns(0);
  return 2 * columns.filter(isTyped).length > columns.length ? columns : [];
}

const isTyped = ({ type }: Column): boolean => type.kind !== "other";

class DdlParser {
  /** The next token; `""` at the end. */
  #next = "";

  constructor(
    readonly text: string,
    public offset: number,
  ) {
    this.#take();
  }

  /** Hive and Athena declare partition columns apart, with their types; Spark and Flink only name them there. */
  table(): Column[] {
    const columns = this.columns(0);
    // A list that was cut off would look like a schema that has dropped columns.
    if (this.#next !== ")") return [];
    const end = this.offset;
    while (!/^(?:PARTITIONED|CREATE|;|)$/i.test(this.#next)) this.#take();
    if (this.#accept("PARTITIONED") && this.#accept("BY") && this.#accept("(")) {
      return [...columns, ...this.columns(0).filter(isTyped)];
    }
    this.offset = end;
    return columns;
  }

  columns(depth: number): Column[] {
    const columns: Column[] = [];
    do {
      if (CLOSERS.has(this.#next)) break;
      const name = this.#take();
      if (NOT_A_COLUMN.test(`${name} ${this.#next}`) || this.#accept("AS")) this.#modifiers();
      else {
        this.#accept(":");
        columns.push({ name: name.replace(/^[`"]|[`"]$/g, ""), ...this.#optional(depth), hasDefault: null });
      }
    } while (this.#accept(","));
    return columns;
  }

  #optional(depth: number): { type: DataType; nullable: boolean } {
    const type = this.#type(checkedNextDepth(depth));
    return { type, nullable: !/\bNOT NULL\b|\bPRIMARY KEY\b/i.test(this.#modifiers()) };
  }

  #type(depth: number): DataType {
    const name = CLOSERS.has(this.#next) ? "" : this.#take();
    const nested = /^(?:struct|row|array|map)$/i.test(name) && (this.#accept("<") || this.#accept("("));
    if (!nested) return simpleType(name + this.#arguments());
    const type = this.#nested(name.toLowerCase(), depth);
    this.#take();
    return type;
  }

  #nested(name: string, depth: number): DataType {
    if (name === "struct" || name === "row") return { kind: "struct", columns: this.columns(depth) };
    const first = this.#optional(depth);
    if (name === "array") return { kind: "array", element: first.type, elementNullable: first.nullable };
    this.#accept(",");
    const second = this.#optional(depth);
    return { kind: "map", key: first.type, value: second.type, valueNullable: second.nullable };
  }

  #arguments(): string {
    let written = this.#accept("(") ? "(" : "";
    while (/^\([\d,-]{0,20}$/.test(written) && this.#next !== "") written += this.#take();
    return written;
  }

  /** The words up to the end of the column, without comments. */
  #modifiers(): string {
    const words: string[] = [];
    for (let open = 0; this.#next !== "" && (open > 0 || !CLOSERS.has(this.#next)); ) {
      const word = this.#take();
      open += Number(word === "(") - Number(word === ")");
      if (/^\w/.test(word)) words.push(word);
    }
    return words.join(" ");
  }

  #take(): string {
    const token = this.#next;
    TOKEN.lastIndex = this.offset;
    this.#next = TOKEN.exec(this.text)?.[1] ?? "";
    this.offset = Math.max(this.offset, TOKEN.lastIndex);
    return token;
  }

  #accept(word: string): boolean {
    return this.#next.toUpperCase() === word && this.#take() !== "";
  }
}
