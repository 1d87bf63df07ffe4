// A table as a bundle stores it: every file's name, size and time, and redacted text for those that are read.

import { z } from "zod";
import { lazy } from "../../core/data.js";
import { InputError } from "../../core/errors.js";
import { number } from "../../core/format.js";
import { lastPathPart } from "../../core/json.js";
import type { Bytes, EpochMs } from "../../core/units.js";
import type { File, Range, Walked } from "../../io/entry.js";
import { linesIn } from "../../io/lines.js";
import { folderFromFiles } from "../../io/tree.js";
import { UnavailableError } from "../hudi/metadata/files.js";
import { ACTIONS, STATES } from "../hudi/model.js";
import { Reader } from "../hudi/reader.js";
import { openStoredTable } from "../hudi/stored-table.js";
import type { MetadataListing, Table } from "../hudi/table-interface.js";
import type { ArchivedTransition } from "../hudi/timeline.js";
import { contentOfPart, parsePart, readPart } from "./parts.js";

/** The name of two files that Hudi does not have: the decoded archive, and the metadata table's decoded listing. */
export const DECODED = "bundled.json";
export const DECODED_LISTING = `.hoodie/metadata/.hoodie/${DECODED}`;

/** As in an archive. */
const MOST_FILES = 2_000_000;

const amount = z.number().nullable();

/** The path from the table's root, the original size, the modification time, and the content. */
const bundledRow = z.tuple([z.string(), amount, amount, z.string().optional()]);

const bundledTable = z.object({
  /** `false` when it was made from a pasted listing. */
  hasContent: z.boolean(),
  /** `false` when only `.hoodie` was listed. */
  hasRoot: z.boolean(),
  files: z.array(bundledRow),
});

const bundledArchive = z.array(
  z.object({
    time: z.string(),
    action: z.enum(ACTIONS),
    state: z.enum(STATES),
    completionTime: z.string().nullable(),
    record: z.record(z.string(), z.unknown()).nullable(),
  }),
);

/** The files of each partition, or why the original could not be read. */
const bundledListing = z.union([
  z.array(z.tuple([z.string(), z.array(z.tuple([z.string(), z.number()]))])),
  z.object({ error: z.string(), damaged: z.boolean() }),
]);

export type BundledRow = z.infer<typeof bundledRow>;
export type BundledArchive = z.infer<typeof bundledArchive>;
export type BundledListing = z.infer<typeof bundledListing>;

class BundledFile implements File {
  readonly kind = "file";
  readonly name: string;
  readonly location: string;
  readonly size: Bytes | null;
  readonly modified: EpochMs | null;
  readonly #content: Buffer | null;

  constructor(part: File, [path, size, modified, text]: BundledRow) {
    this.name = lastPathPart(path);
    this.location = `${part.location}/${path}`;
    this.size = size;
    this.modified = modified;
    this.#content = text === undefined ? null : Buffer.from(text);
  }

  async read(range?: Range): Promise<Buffer> {
    if (!this.#content) throw new InputError(`${this.location} is only listed in the bundle`);
    return this.#content.subarray(range?.start, range?.end);
  }

  async *stream(range?: Range): AsyncIterable<Buffer> {
    yield await this.read(range);
  }
}

/** A file that has a line of its own is parsed alone, so the whole is never one string. */
export async function openBundledTable(part: File): Promise<Table> {
  const walked: Walked[] = [];
  const add = (row: BundledRow): void => {
    if (walked.push({ path: row[0], file: new BundledFile(part, row) }) <= MOST_FILES) return;
    throw new InputError(`${part.location} lists more than ${number(MOST_FILES)} files, which no bundle holds.`);
  };
  let rest = "";
  for await (const lines of linesIn(contentOfPart(part))) {
    for (const line of lines) {
      if (line.startsWith('["'))
        add(parsePart(part, Buffer.from(line.slice(0, line.lastIndexOf("]") + 1)), bundledRow));
      else rest += line;
    }
  }
  const { hasContent, hasRoot, files } = parsePart(part, Buffer.from(rest), bundledTable);
  for (const row of files) add(row);
  const root = folderFromFiles(part.location, walked);
  const decoded = walked.filter(({ file }) => file.name === DECODED);
  const archive = decoded.find(({ path }) => path !== DECODED_LISTING)?.file;
  const listing = decoded.find(({ path }) => path === DECODED_LISTING)?.file;
  return openStoredTable(
    { root: hasRoot ? root : null, hoodie: root.folder(".hoodie") },
    new Reader(false, hasContent),
    {
      archive: archive && lazy(() => readArchive(archive)),
      listing: listing && (() => readListing(listing)),
    },
  );
}

async function readArchive(file: File): Promise<ArchivedTransition[]> {
  const transitions = await readPart(file, bundledArchive);
  return transitions.map(({ record, ...transition }) => ({
    ...transition,
    content: { [transition.state]: async () => record },
  }));
}

async function readListing(file: File): Promise<MetadataListing> {
  const listing = await readPart(file, bundledListing);
  if (!Array.isArray(listing)) throw new (listing.damaged ? InputError : UnavailableError)(listing.error);
  const partitions = new Map(listing);
  return {
    partitions: new Set(partitions.keys()),
    filesOf: async (wanted) => new Map(wanted.map((path) => [path, new Map(partitions.get(path))])),
  };
}
