// Escapes the user's names and paths, so that they can be put into Spark SQL safely.
import { resolve } from "node:path";
import type { Table } from "../../../readers/hudi/table.js";

/** Spark replaces `${name}` even inside quotes, and its shells split a script at `;`, so those are escaped with the rest. */
export function sqlString(text: string): string {
  const unicode = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `'${text.replace(/[\\'$;\p{Cc}]/gu, unicode)}'`;
}

/** A column, or a field of a struct. Avro allows only letters, digits and `_` in a name, so any other character is replaced. */
export const sqlColumn = (name: string): string =>
  name
    .split(".")
    .map((part) => `\`${part.replace(/[^\p{L}\p{N}_]/gu, "_")}\``)
    .join(".");

/** Where Spark finds the table. A table in an archive, or a copy of `.hoodie`, has no such place, so the user fills it in. */
export function pathForSpark({ root, location }: Table): string {
  if (root?.remote) return location.replace(/\/+$/, "");
  return root?.file(".hoodie").localPath ? resolve(location) : "/path/to/the/table";
}

export const SOURCE_VIEW = "hudi_rca_source";

export const createSourceView = (table: Table): string =>
  `CREATE OR REPLACE TEMPORARY VIEW ${SOURCE_VIEW} USING hudi OPTIONS (path ${sqlString(pathForSpark(table))})`;

export const script = (...statements: string[]): string => statements.map((statement) => `${statement};\n`).join("");
