import { asFields, asString, type Fields, parseJson } from "../../../core/json.js";
import type { Column, Schema } from "../model.js";
import { findJsonObjects } from "../plain/json.js";
import { avroColumns } from "./avro.js";
import { ddlColumns } from "./ddl.js";
import { describedColumns } from "./described.js";
import { printedColumns } from "./print-schema.js";
import { sparkColumns } from "./spark-json.js";
import { structTypeColumns } from "./struct-type.js";

/** What Hudi, or a person, writes just before a schema. */
const LABEL =
  /(?:(writer ?|incoming |source ?|new )|table(?:'s)? ?|existing |old )schema(?: \(canonicalized\))?[\s:=(]{0,20}$/i;
const LABELLED_JSON = /[sS]chema(?: \(canonicalized\))?[ :=(]{1,4}(?=\{)/g;
const LONGEST_LABEL = 60;

/** Every schema in a text, in any form. Throws an `InputError` for one past the limits. */
export function parseSchemas(original: string, source: string): Schema[] {
  const text = original.replace(LABELLED_JSON, "$&\r");
  const schema = (form: Schema["form"], columns: Column[], offset = 0): Schema => {
    const label = LABEL.exec(text.slice(Math.max(0, offset - LONGEST_LABEL), offset));
    return { source, form, role: label && (label[1] ? "incoming" : "table"), columns };
  };
  const fromJson = [...findJsonObjects(text)].flatMap(({ value, offset }) => {
    const json = unwrapped(value ?? {});
    if (!Array.isArray(json.fields)) return [];
    const type = asString(json.type)?.trim().toLowerCase();
    if (type === "record") return [schema("Avro", avroColumns({ ...json, type }), offset)];
    return type === "struct" ? [schema("Spark JSON", sparkColumns(json), offset)] : [];
  });
  const filled = (lists: Column[][]): Column[][] => lists.filter((columns) => columns.length > 0);
  const declared = filled(ddlColumns(text));
  return [
    ...fromJson,
    ...printedColumns(text).map(({ columns, offset }) => schema("printSchema", columns, offset)),
    ...filled(structTypeColumns(text)).map((columns) => schema("StructType", columns)),
    ...(declared.length > 0 ? declared : describedColumns(text)).map((columns) => schema("DDL", columns)),
  ];
}

/** A schema registry's answer and a Hudi commit file both hold an Avro schema as a string. */
function unwrapped(json: Fields): Fields {
  const inner = asString(json.schema) ?? asString(asFields(json.extraMetadata).schema);
  return inner === null ? json : asFields(parseJson(inner));
}
