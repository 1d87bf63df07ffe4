import { createRequire } from "node:module";
import { inflateRawSync } from "node:zlib";
import { sum } from "../../core/collections.js";
import { lazy } from "../../core/data.js";
import { InputError } from "../../core/errors.js";
import { isFields } from "../../core/json.js";
import { MIB } from "../../core/units.js";

const CONTAINER_MAGIC = Buffer.from("Obj\x01", "latin1");
const SYNC_MARKER_LENGTH = 16;
const MOST_INFLATED = 256 * MIB;
/**
 * The most fields that a schema may have, counting a named type again wherever it is used. Hudi's largest schema has
 * under 1,000.
 */
const MOST_FIELDS = 20_000;

/** avsc's cursor over a buffer. */
interface Tap {
  buf: Buffer;
  pos: number;
  readLong(): number;
}

interface Type {
  _read(tap: Tap): unknown;
  _skip(tap: Tap): void;
  fields?: { name: string; type: Type }[];
  types?: Type[];
  itemsType?: Type;
  valuesType?: Type;
}

interface Avsc {
  Type: { forSchema(schema: unknown, options: object): Type };
  Tap: new (bytes: Buffer) => Tap;
}

/** Only avsc's types: its index also loads streams and RPC, which takes several times as long. */
const library = lazy(() => {
  const require = createRequire(import.meta.url);
  const { Type, Tap }: Avsc = { ...require("avsc/lib/types.js"), ...require("avsc/lib/utils.js") };

  /**
   * avsc trusts every count that it reads, so one damaged byte could make it fill an array, or step backwards, for
   * ever. This cursor checks them.
   */
  class BoundedTap extends Tap {
    #reached = 0;
    /**
     * The sum of all counts and lengths so far. Items of zero bytes never reach the buffer's end, so this is checked
     * too: in an undamaged file it is at most a few times the size.
     */
    #claimed = 0;

    /** With the type of `long` replaced, avsc calls this only for counts, lengths and the branches of unions. */
    override readLong(): number {
      if (this.pos < this.#reached) throw cutOff();
      const value = super.readLong();
      this.#reached = this.pos;
      this.#claimed += Math.abs(value);
      const room = this.buf.length + 1024;
      if (this.pos > this.buf.length || !(Math.abs(value) <= room) || this.#claimed > 16 * room) throw cutOff();
      return value;
    }
  }

  const readValue = Tap.prototype.readLong;
  const exactLong = (tap: Tap): number | string => {
    const start = tap.pos;
    const value = readValue.call(tap);
    return Math.abs(value) < 2 ** 51 ? value : decodeExactLong(tap.buf.subarray(start, tap.pos));
  };
  const long: Type = Object.create(Type.forSchema("long", {}), { _read: { value: exactLong } });
  const compile = (schema: unknown): Type => {
    const type = Type.forSchema(schema, { registry: { long }, wrapUnions: "auto" });
    if (countFields(type, new Map()) > MOST_FIELDS)
      throw new InputError("its Avro schema is larger than any of Hudi's");
    return type;
  };
  return { compile, BoundedTap };
});

/** Decodes one bare datum. */
export type DatumDecoder = (datum: Buffer) => unknown;

/** Decodes Avro with the writer's schema. A 64-bit value that no JavaScript number holds becomes its decimal digits. */
export class Avro {
  readonly #types = new Map<string, Type>();
  /** Thousands of commit files repeat a few headers, and comparing bytes is much cheaper than decoding them. */
  #headers: { bytes: Buffer; type: Type; codec: string }[] = [];

  /**
   * Makes a decoder for a schema. The decoder does not keep the schema's text in memory, since every block of a log
   * repeats that text.
   */
  decoder(schema: string): DatumDecoder {
    return readAll.bind(null, this.#typeOf(schema));
  }

  /**
   * Reads some top-level fields of each record in `bytes`, and steps over the others. The function that it returns takes the
   * place of a record, and gives the fields in the order of `names`. Records must be asked for in their stored order.
   */
  fieldPicker(schema: string, names: string[], bytes: Buffer): (start: number, end: number) => unknown[] {
    const fields = (this.#typeOf(schema).fields ?? []).map(({ name, type }) => ({ type, slot: names.indexOf(name) }));
    const upToLastWanted = fields.slice(0, fields.findLastIndex(({ slot }) => slot >= 0) + 1);
    const tap = new (library().BoundedTap)(bytes);
    return (start, end) => {
      const values = new Array<unknown>(names.length);
      tap.pos = start;
      for (const { type, slot } of upToLastWanted) {
        if (slot < 0) type._skip(tap);
        else values[slot] = type._read(tap);
      }
      if (tap.pos > end) throw cutOff();
      return values;
    };
  }

  /** The first record of a container file; Hudi writes one. */
  container(bytes: Buffer): unknown {
    const header =
      this.#headers.find((known) => bytes.subarray(0, known.bytes.length).equals(known.bytes)) ?? this.#header(bytes);
    const tap = new (library().BoundedTap)(bytes);
    tap.pos = header.bytes.length + SYNC_MARKER_LENGTH;
    if (tap.readLong() < 1) throw cutOff();
    const block = readSizedBytes(tap);
    if (header.codec === "null") return readAll(header.type, block);
    if (header.codec === "deflate")
      return readAll(header.type, inflateRawSync(block, { maxOutputLength: MOST_INFLATED }));
    throw new InputError("its Avro codec is neither null nor deflate");
  }

  #header(bytes: Buffer): { bytes: Buffer; type: Type; codec: string } {
    const tap = new (library().BoundedTap)(bytes);
    tap.pos = CONTAINER_MAGIC.length;
    const fields = this.#typeOf('{"type":"map","values":"string"}')._read(tap) as Record<string, string>;
    const header = {
      bytes: Buffer.from(bytes.subarray(0, tap.pos)),
      type: this.#typeOf(fields["avro.schema"] ?? ""),
      codec: fields["avro.codec"] ?? "null",
    };
    this.#headers = [header, ...this.#headers.slice(0, 15)];
    return header;
  }

  #typeOf(schema: string): Type {
    const type = this.#types.get(schema) ?? library().compile(JSON.parse(schema, simplifySchema));
    this.#types.set(schema, type);
    return type;
  }
}

export const isAvroContainer = (bytes: Buffer): boolean =>
  CONTAINER_MAGIC.equals(bytes.subarray(0, CONTAINER_MAGIC.length));

/**
 * Some of Hudi's schemas have defaults of the wrong type, which avsc refuses; a writer's schema needs none.
 * A timestamp becomes a plain `long`, so that it is read exactly too.
 */
function simplifySchema(key: string, value: unknown): unknown {
  if (key === "default") return undefined;
  return isFields(value) && value.type === "long" && !("name" in value) ? "long" : value;
}

/** Counts the fields of a type at all depths. A recursive type counts once. */
function countFields(type: Type, known: Map<Type, number>): number {
  if (!known.has(type)) {
    known.set(type, 1);
    const inner = type.fields?.map((field) => field.type) ?? type.types ?? [type.itemsType ?? type.valuesType];
    known.set(type, 1 + sum(inner, (each) => (each ? countFields(each, known) : 0)));
  }
  return known.get(type) ?? 1;
}

const cutOff = (): InputError => new InputError("its Avro content is cut off or damaged");

function readAll(type: Type, bytes: Buffer): unknown {
  const tap = new (library().BoundedTap)(bytes);
  const value = type._read(tap);
  if (tap.pos > bytes.length) throw cutOff();
  return value;
}

function readSizedBytes(tap: Tap): Buffer {
  const length = tap.readLong();
  if (length < 0 || tap.pos + length > tap.buf.length) throw cutOff();
  return tap.buf.subarray(tap.pos, tap.pos + length);
}

/** A zig-zag varint of at most ten bytes. */
function decodeExactLong(varint: Buffer): number | string {
  if (varint.length > 10) throw cutOff();
  const zigzag = varint.reduceRight((value, byte) => (value << 7n) | BigInt(byte & 0x7f), 0n);
  const value = (zigzag >> 1n) ^ -(zigzag & 1n);
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}
