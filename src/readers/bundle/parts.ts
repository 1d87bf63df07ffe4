// The manifest and the parts of a bundle. This folder holds the whole format, which docs/sharing.md describes, and
// `src/bundle/` writes it. Every version that was released must stay readable.
import type { ZodType } from "zod";
import { InputError, Refusal } from "../../core/errors.js";
import { number, series, size } from "../../core/format.js";
import { MIB } from "../../core/units.js";
import { decode } from "../../io/decode.js";
import type { Entry, File } from "../../io/entry.js";
import { concatChunks } from "../../io/memory.js";
import { decodeText } from "../../io/text.js";
import { refuseManyValues } from "../../io/values.js";

export const BUNDLE_FORMAT = "hudi-rca-bundle";
export const BUNDLE_VERSION = 1;
export const MANIFEST = "manifest.json";

export type PartKind = "event-log" | "text" | "log" | "table";

export interface BundlePart {
  kind: PartKind;
  file: File;
}

const PART = /^(event-log|text|log|table)-\d+\.(?:jsonl?(?:\.gz)?|txt\.gz)$/;
/** The longest text that V8 can hold is 512 MiB. */
const LARGEST_PART = 400 * MIB;
/** An input takes under 1 kB of it, and `diagnose` takes 20,000. */
const LARGEST_MANIFEST = 32 * MIB;
/** An input makes up to three. */
const MOST_FILES = 100_000;

/** The evidence in a bundle, packed or unpacked, in the order in which it was given. `null` for any other input. */
export async function bundleParts(entry: Entry): Promise<BundlePart[] | null> {
  if (entry.kind === "file" || entry.remote) return null;
  const manifest = await entry
    .file(MANIFEST)
    .read({ start: 0, end: LARGEST_MANIFEST })
    .then((bytes) => JSON.parse(decodeText(bytes)))
    .catch(() => null);
  if (manifest?.format !== BUNDLE_FORMAT) return null;
  if (manifest.version !== BUNDLE_VERSION) {
    throw new Refusal(
      `${entry.location} is a bundle of format ${Number(manifest.version)}, and this release reads up to ${BUNDLE_VERSION}. Upgrade hudi-rca.`,
    );
  }
  const files = [manifest.files].flat();
  if (files.length > MOST_FILES)
    throw new InputError(`${entry.location} lists more than ${number(MOST_FILES)} files, which no bundle holds.`);
  return files.flatMap((listed) => {
    const [name, kind] = PART.exec(String(listed?.name)) ?? [];
    return name ? { kind: kind as PartKind, file: entry.file(name) } : [];
  });
}

/** The file of the one table in a bundle, which may also be named itself. `null` for any other input. */
export async function bundledTableFile(entry: Entry): Promise<File | null> {
  if (entry.kind === "file") return /^table-\d+\.json\.gz$/.test(entry.name) ? entry : null;
  const files = (await bundleParts(entry))?.flatMap(({ kind, file }) => (kind === "table" ? file : []));
  if (!files) return null;
  if (files.length > 1) {
    const tables = series(files.map(({ location }) => location));
    throw new InputError(`${entry.location} holds more than one table: ${tables}. Give one of them.`);
  }
  if (!files[0]) throw new InputError(`${entry.location} is a bundle with no table in it.`);
  return files[0];
}

/** A part's JSON, which has to have the shape that a bundle holds. */
export async function readPart<T>(file: File, shape: ZodType<T>): Promise<T> {
  return parsePart(file, await concatChunks(contentOfPart(file)), shape);
}

export async function* contentOfPart(file: File): AsyncIterable<Buffer> {
  let length = 0;
  for await (const chunk of decode(file)) {
    length += chunk.length;
    if (length > LARGEST_PART)
      throw new InputError(`${file.location} unpacks to more than ${size(LARGEST_PART)}, which no bundle's part does.`);
    yield chunk;
  }
}

export function parsePart<T>(file: File, bytes: Buffer, shape: ZodType<T>): T {
  try {
    refuseManyValues(bytes);
    const json: unknown = JSON.parse(decodeText(bytes));
    // This stops at the first fault, where `parse` would describe millions.
    if (shape.validate(json)) return shape.parse(json);
  } catch {}
  throw new InputError(`${file.location} is damaged, or was edited into another shape.`);
}
