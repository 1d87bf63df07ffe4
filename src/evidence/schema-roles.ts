// Tells the table's schema from the incoming one when neither has a label. Their order is not used, because a shell or
// a folder lists files by name, and with the two swapped a dropped column would look like a harmless new one.
import type { Schema } from "../readers/text/model.js";

const TABLE_NAME = /(?:^|[^a-z])(?:table|existing|stored|current|old|target|before)(?![a-z])/i;
const INCOMING_NAME = /(?:^|[^a-z])(?:incoming|batch|new|source|input|writer|after|df)(?![a-z])/i;

const hasMetaColumns = ({ columns }: Schema): boolean => columns.some(({ name }) => name.startsWith("_hoodie_commit"));

export function roleByFileName(source: string): Schema["role"] {
  const name = source.split(/[\\/]/).at(-1) ?? "";
  return INCOMING_NAME.test(name) ? "incoming" : TABLE_NAME.test(name) ? "table" : null;
}

/** Either side is `null` when the evidence does not show it. `unpaired` has the schemas that could be either. */
export function pairSchemas(schemas: Schema[]): {
  table: Schema | null;
  incoming: Schema | null;
  unpaired: Schema[];
} {
  const unlabelled = schemas.filter(({ role }) => !role);
  const only = (candidates: Schema[]): Schema | undefined => (candidates.length === 1 ? candidates[0] : undefined);
  const named = (role: Schema["role"]): Schema | undefined =>
    unlabelled.length > 1 ? only(unlabelled.filter((schema) => roleByFileName(schema.source) === role)) : undefined;
  const table =
    schemas.findLast(({ role }) => role === "table") ?? only(unlabelled.filter(hasMetaColumns)) ?? named("table");
  const rest = unlabelled.filter((schema) => schema !== table);
  const incoming =
    schemas.findLast(({ role }) => role === "incoming") ??
    only(rest) ??
    rest.find((schema) => schema === named("incoming"));
  // Beside a schema that is known to be the incoming one, the only other is the table's.
  const other = incoming && only(rest.filter((schema) => schema !== incoming));
  return {
    table: table ?? other ?? null,
    incoming: incoming ?? null,
    unpaired: !incoming && rest.length > 1 ? rest : [],
  };
}
