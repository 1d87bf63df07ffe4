// Decodes the content of a timeline's files, which is JSON or Avro.
import { StringDecoder } from "node:string_decoder";
import { InputError } from "../../core/errors.js";
import { type Fields, isFields } from "../../core/json.js";
import { GIB, MIB } from "../../core/units.js";
import type { File } from "../../io/entry.js";
import { readWhole, tooLargeToHold } from "../../io/memory.js";
import { countValues, refuseManyValues } from "../../io/values.js";
import { type Avro, isAvroContainer } from "./avro.js";

/** Above this, a JSON file's bytes, text and tree together are too much to hold. */
const MOST_PARSED_WHOLE = 128 * MIB;
/** A number of 16 digits or more as a field's value. A quote after a backslash is inside a string. */
const LONG_NUMBER = /((?<!\\)" ?: ?)(-?\d{16,19})(?=\s{0,64}[,}])/g;

type Parse = (json: string) => unknown;

/** A timeline file's content. A name does not tell JSON from Avro, so the bytes do. An empty file has no fields. */
export function decodeRecord(bytes: Buffer, avro: Avro, parse: Parse = JSON.parse): Fields {
  if (bytes.length === 0) return {};
  const record = isAvroContainer(bytes) ? avro.container(bytes) : parseJson(bytes, parse);
  if (!isFields(record)) throw new InputError("it holds no record");
  return record;
}

export async function readRecord(file: File, avro: Avro, parse?: Parse): Promise<Fields> {
  const isHuge = (file.size ?? 0) > MOST_PARSED_WHOLE && !isAvroContainer(await file.read({ start: 0, end: 4 }));
  return isHuge ? streamJson(file) : decodeRecord(await readWhole(file), avro, parse);
}

/** Code that walks a whole record is recursive, so the depth is limited. Hudi's records have under ten levels. */
export const DEEPEST = 100;

export const isTooDeep = (value: unknown, depth = 0): boolean =>
  typeof value === "object" &&
  value !== null &&
  (depth >= DEEPEST || Object.values(value).some((inner) => isTooDeep(inner, depth + 1)));

/**
 * Parses JSON so that a 64-bit value that no JavaScript number can hold becomes a string of its digits, as in our Avro
 * reader. This is slower than `JSON.parse`, and totals do not need it.
 */
export function parseExactly(json: string): unknown {
  return JSON.parse(
    json.replace(LONG_NUMBER, (whole, key, digits) =>
      Number.isSafeInteger(Number(digits)) ? whole : `${key}"${digits}"`,
    ),
  );
}

function parseJson(bytes: Buffer, parse: Parse): unknown {
  refuseManyValues(bytes);
  try {
    return parse(bytes.toString());
  } catch {
    throw new InputError("it is neither whole JSON nor Avro");
  }
}

/** Calls the tokenizer a chunk at a time: a stream of single tokens is several times slower. Nulls are left out. */
export async function streamJson(file: File): Promise<Fields> {
  if ((file.size ?? 0) > GIB) throw tooLargeToHold(file, GIB);
  // The values are counted first, because finding out during the parse that there are too many would take most of the
  // heap.
  let values = 0;
  for await (const chunk of file.stream()) values = countValues(chunk, values);
  const [{ jsonParser }, { Assembler }] = await Promise.all([
    import("stream-json/core/parser.js"),
    import("stream-json/core/assembler.js"),
  ]);
  const tokenize = jsonParser({ streamValues: false });
  const assembler = new Assembler();
  const decoder = new StringDecoder();
  for await (const chunk of file.stream()) {
    const tokens = tokenize(decoder.write(chunk));
    for (const token of typeof tokens === "object" ? tokens.values : [])
      if (token.name !== "nullValue") assembler.consume(token);
  }
  if (!assembler.done || !isFields(assembler.current)) throw new InputError("its JSON is cut off");
  return assembler.current;
}
