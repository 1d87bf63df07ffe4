// Hudi can spell one record's key in two ways, and then takes it for two records.
// - With one key field, `ComplexKeyGenerator` writes `id:42` in some releases and `42` in others.
// - A timestamp is `2027-01-02 09:15:00.0` from the row writer that bulk inserts use, and microseconds from other writes.
import { asFields, parseJson } from "../../core/json.js";
import { typeOfField } from "../../readers/hudi/rows/data-blocks.js";
import { type KeyPage, keyAt, pageOfKeys } from "../../readers/hudi/rows/key-page.js";
import type { Table } from "../../readers/hudi/table.js";

const WRITTEN_TIME = /(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d)\.(\d{1,6})/g;

/** Brings keys to one spelling: no field name before a lone value, and timestamps as microseconds. */
export class Spelling {
  /**
   * The field name that some releases put before the key, such as `id:`. It is empty unless the table has exactly one
   * key field.
   */
  readonly prefix: string;
  readonly #prefixBytes: Buffer;

  /** `zoneOffset` is how far the writer's clock is ahead of UTC, and `null` if no key field is a timestamp. */
  constructor(
    keyFields: string[],
    readonly zoneOffset: number | null,
  ) {
    this.prefix = keyFields.length === 1 ? `${keyFields[0]}:` : "";
    this.#prefixBytes = Buffer.from(this.prefix);
  }

  static async of(table: Table): Promise<Spelling> {
    const { recordKeyFields } = table.properties;
    const schema = await currentSchema(table);
    const hasTime = recordKeyFields.some((field) => logicalTypeOf(schema, field) === "timestamp-micros");
    return new Spelling(recordKeyFields, hasTime ? (await table.clock()).offset : null);
  }

  plainKey(key: string): string {
    const value = key.startsWith(this.prefix) ? key.slice(this.prefix.length) : key;
    if (this.zoneOffset === null) return value;
    return value.replace(WRITTEN_TIME, (written, day, time, fraction: string) => {
      const second = Date.parse(`${day}T${time}Z`) - (this.zoneOffset ?? 0);
      return Number.isNaN(second) ? written : String(BigInt(second) * 1000n + BigInt(fraction.padEnd(6, "0")));
    });
  }

  /** Rewrites a page of keys into the standard spelling, and counts how many keys that changed. */
  plainPage(page: KeyPage): { keys: KeyPage; respelled: number } {
    let respelled = 0;
    if (this.zoneOffset !== null) {
      const keys = Array.from(page.starts, (_, index) => {
        const key = keyAt(page, index);
        const plain = this.plainKey(key);
        if (plain !== key) respelled++;
        return plain;
      });
      return { keys: pageOfKeys(keys), respelled };
    }
    const prefix = this.#prefixBytes;
    const { bytes, ends } = page;
    let { starts } = page;
    for (let index = 0; index < starts.length && prefix.length > 0; index++) {
      const start = starts[index] as number;
      let matched = 0;
      while (matched < prefix.length && bytes[start + matched] === prefix[matched]) matched++;
      if (matched < prefix.length || start + matched > (ends[index] as number)) continue;
      if (respelled++ === 0) starts = starts.slice();
      starts[index] = start + matched;
    }
    return { keys: { bytes, starts, ends }, respelled };
  }
}

/** The table's Avro schema, parsed. `null` if no commit has one. */
export async function currentSchema(table: Table): Promise<unknown> {
  return parseJson((await table.schema())?.schema ?? "") ?? null;
}

export const logicalTypeOf = (schema: unknown, field: string): unknown =>
  asFields(field.split(".").reduce(typeOfField, schema)).logicalType;
