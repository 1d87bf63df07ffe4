// Up to Hudi 0.13 a delete block is a Java array that Kryo 4 wrote: of `DeleteRecord` from 0.11, and of `HoodieKey` before.
// Kryo writes each object's class, then whether it is null, new or one that came earlier, and then its fields by name.
import { InputError } from "../../../core/errors.js";
import { DAY } from "../../../core/units.js";
import { Cursor } from "../../../io/cursor.js";
import type { ListedDelete } from "./merge-rules.js";
import { Decimal, type Scalar } from "./values.js";

/** Kryo's own numbers for common classes, and the number under which Hudi registers Avro's text. */
const NUMBERED = new Map([
  [2, "int"],
  [3, "java.lang.String"],
  [4, "float"],
  [5, "boolean"],
  [9, "long"],
  [10, "double"],
  [30, "org.apache.avro.util.Utf8"],
]);
const NAMED = 1;
const [NULL, NEW] = [0, 1];
const KEY_CLASS = "org.apache.hudi.common.model.HoodieKey";

export function readKryoDeletes(bytes: Buffer): ListedDelete[] {
  return new KryoReader(bytes).deletes();
}

class KryoReader {
  readonly #cursor: Cursor;
  readonly #classNames: string[] = [];
  readonly #objects: unknown[] = [];

  constructor(bytes: Buffer) {
    this.#cursor = new Cursor(bytes);
  }

  deletes(): ListedDelete[] {
    this.#className();
    return this.#object(() => {
      const deletes: ListedDelete[] = [];
      for (let left = this.#cursor.varint() - 1; left > 0; left--) deletes.push(this.#delete());
      return deletes;
    });
  }

  #delete(): ListedDelete {
    if (this.#className() === KEY_CLASS) return { key: this.#key(), ordering: null, orderingChangesType: false };
    return this.#object(() => {
      this.#className();
      const key = this.#key();
      const type = this.#className();
      const ordering = type === null ? null : this.#value(type);
      return {
        key,
        ordering: type === "int" && ordering === 0 ? null : ordering,
        orderingChangesType: type?.startsWith("java.") ?? false,
      };
    });
  }

  #key(): string {
    const text = (): string => this.#object(() => this.#text(), "");
    // The partition path comes first.
    return this.#object(() => [text(), text()][1] ?? "");
  }

  #value(type: string): Scalar {
    const cursor = this.#cursor;
    const bytes = (): Buffer => cursor.take(cursor.varint() - 1);
    const signed = (): number => Number(zigzag(this.#long()));
    if (type === "int") return signed();
    if (type === "long") return zigzag(this.#long());
    if (type === "float") return cursor.take(4).readFloatBE();
    if (type === "double") return cursor.take(8).readDoubleBE();
    if (type === "boolean") return cursor.uint(1) === 1;
    return this.#object((): Scalar => {
      if (type === "java.lang.String") return this.#text();
      if (type === "org.apache.avro.util.Utf8") return bytes().toString();
      if (type === "java.math.BigDecimal") return Decimal.ofBytes(bytes(), signed());
      if (type === "java.sql.Timestamp") return this.#long() * 1000n;
      if (type === "java.sql.Date") return Math.round(Number(this.#long()) / DAY);
      if (type === "java.time.LocalDate") return Date.UTC(cursor.varint(), cursor.uint(1) - 1, cursor.uint(1)) / DAY;
      throw new InputError(`it has a delete whose ordering value is of a type that this tool does not read, ${type}`);
    });
  }

  #className(): string | null {
    const number = this.#cursor.varint();
    if (number === NULL) return null;
    if (number !== NAMED) return NUMBERED.get(number) ?? `Kryo's class ${number}`;
    const index = this.#cursor.varint();
    if (index === this.#classNames.length) this.#classNames.push(this.#text());
    return this.#classNames[index] ?? "";
  }

  #object<T>(read: () => T, ifNull?: T): T {
    const marker = this.#cursor.varint();
    if (marker !== NEW) {
      const known = marker === NULL ? ifNull : this.#objects[marker - 2];
      if (known === undefined) throw new InputError("its delete block is damaged");
      return known as T;
    }
    const index = this.#objects.push(undefined) - 1;
    this.#objects[index] = read();
    return this.#objects[index] as T;
  }

  /** ASCII ends at the byte with its top bit set. Other text starts with that bit, and its length in UTF-16 units plus one. */
  #text(): string {
    const next = (): number => this.#cursor.uint(1);
    let byte = next();
    let text = "";
    if (byte < 0x80) {
      for (; byte < 0x80; byte = next()) text += String.fromCharCode(byte);
      return text + String.fromCharCode(byte & 0x7f);
    }
    for (let left = (byte & 0x3f) + (byte & 0x40 ? this.#cursor.varint() * 64 : 0) - 1; left > 0; left--) {
      const first = next();
      const unit = first < 0x80 ? first : first < 0xe0 ? first & 0x1f : ((first & 0x0f) << 6) | (next() & 0x3f);
      text += String.fromCharCode(first < 0x80 ? unit : (unit << 6) | (next() & 0x3f));
    }
    return text;
  }

  /** Seven bits to a byte, except that a ninth byte has eight. */
  #long(): bigint {
    let value = 0n;
    for (let shift = 0n; ; shift += 7n) {
      const byte = this.#cursor.uint(1);
      if (byte < 0x80 || shift === 56n) return value | (BigInt(byte) << shift);
      value |= BigInt(byte & 0x7f) << shift;
    }
  }
}

const zigzag = (value: bigint): bigint => (value >> 1n) ^ -(value & 1n);
