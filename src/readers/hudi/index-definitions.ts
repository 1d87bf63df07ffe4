// From Hudi 1.0 a table records which columns each of its indexes covers.
import { asEntries, asFields, asString, asStrings, parseJson } from "../../core/json.js";
import { MIB } from "../../core/units.js";
import type { File } from "../../io/entry.js";
import { readWhole } from "../../io/memory.js";
import { decodeText } from "../../io/text.js";
import type { Table } from "./table-interface.js";

export const INDEX_DEFINITIONS = ".index_defs/index.json";

export interface IndexDefinition {
  /** The name of its partition in the metadata table. */
  name: string;
  /** Such as `column_stats` or `secondary_index`. */
  type: string | null;
  columns: string[];
}

export async function parseIndexDefinitions(file: File): Promise<IndexDefinition[]> {
  const { indexDefinitions } = asFields(parseJson(decodeText(await readWhole(file, MIB))));
  return asEntries(indexDefinitions).map(([name, definition]) => {
    const { indexType, sourceFields } = asFields(definition);
    return { name, type: asString(indexType), columns: asStrings(sourceFields) };
  });
}

/** Empty where the file is absent or cannot be read, which leaves the columns of each index unknown. */
export const readIndexDefinitions = (table: Table): Promise<IndexDefinition[]> =>
  parseIndexDefinitions(table.hoodie.file(INDEX_DEFINITIONS)).catch(() => []);
