// A table for a bundle, in the form that `readers/bundle/table.ts` reads. No data file and no index of the metadata table is opened.
import { parseLines, stringify } from "dot-properties";
import { present } from "../core/collections.js";
import { InputError } from "../core/errors.js";
import { count, number, size } from "../core/format.js";
import type { Fields } from "../core/json.js";
import { MIB } from "../core/units.js";
import type { File, Walked } from "../io/entry.js";
import type { Names } from "../privacy/names.js";
import { redactMetadataPartition, redactPartition, redactPath } from "../privacy/paths.js";
import { redactType } from "../privacy/schemas.js";
import { redactKey, redactSetting } from "../privacy/settings.js";
import { redactText } from "../privacy/text.js";
import { redactMetadataRecord, redactRecord } from "../privacy/timeline.js";
import {
  type BundledArchive,
  type BundledListing,
  DECODED,
  DECODED_LISTING,
  type BundledRow as Row,
} from "../readers/bundle/table.js";
import { Avro } from "../readers/hudi/avro.js";
import { INDEX_DEFINITIONS } from "../readers/hudi/index-definitions.js";
import { readMetadataListing, UnavailableError } from "../readers/hudi/metadata/files.js";
import { archiveFolder, PROPERTIES_FILE, propertiesText } from "../readers/hudi/properties.js";
import { parseExactly, readRecord } from "../readers/hudi/records.js";
import { markerLines } from "../readers/hudi/side-files.js";
import type { Instant, State, Table } from "../readers/hudi/table.js";
import { parseInstantName } from "../readers/hudi/timeline.js";
import { redactIndexDefinitions } from "./scans.js";

/** Past this many files the listing is left out altogether, because a partial one would look as if files were lost. */
const MOST_DATA_FILES = 500_000;
/** Timeline files are taken newest first, up to this much redacted text. With the other limits, a copy stays readable. */
const MOST_CONTENT = 128 * MIB;
/** Older archived instants keep their times and actions only. */
const ARCHIVED_WITH_CONTENT = { instants: 200, bytes: 64 * MIB };
/** The comments in which Java and Hudi date a properties file, and so show the writer's zone. */
const DATED =
  /^#(?:(?:Updated at|Properties saved on) )?(?:[\d:.TZ-]{10,40}|\w{3} \w{3} [\d :]{11} [\w+:-]{1,12} \d{4})$/;
const UNREAD = /\.crc$|(?:^|\/)(?:archived|history)\/|\.commits_\.archive\./;

/** How many files are redacted, and so held in memory, at one time. */
const PIECE = { files: 200, bytes: 32 * MIB };

/** The text of a table's copy. It is made piece by piece, so the other fields are known only at its end. */
export class TableCopy {
  dataFiles = 0;
  /** What a limit left out. */
  readonly omissions: string[] = [];

  constructor(
    readonly names: Names,
    readonly table: Table,
  ) {}

  /** JSON, with a line for each file. */
  async *text(): AsyncIterable<string> {
    const { names, table } = this;
    let written = 0;
    const lineOf = (row: Row): string => `${written++ > 0 ? "," : ""}\n${JSON.stringify(row)}`;
    const linesOf = (rows: Row[]): string => rows.map(lineOf).join("");

    yield `{"hasContent":${table.hasContent},"files":[`;
    for await (const rows of this.#hoodieRows()) yield linesOf(rows);
    const data = await dataRows(names, table);
    if (!data) this.omissions.push(`the listing of data files, which has more than ${number(MOST_DATA_FILES)}`);
    this.dataFiles = data?.length ?? 0;
    yield linesOf(await derivedRows(names, table, await this.#archive(), data !== null));
    for (const rows of splitIntoPieces(data ?? [], () => 0)) yield linesOf(rows);
    yield `\n],"hasRoot":${data !== null && table.root !== null}}\n`;
  }

  async *#hoodieRows(): AsyncIterable<Row[]> {
    const { names, table } = this;
    const files: Walked[] = [];
    for await (const batch of table.hoodie.walk()) {
      for (const walked of batch) if (!UNREAD.test(walked.path) && walked.file.name !== DECODED) files.push(walked);
    }
    // In this order `hoodie.properties` comes before any instant.
    files.sort((a, b) => (a.file.name < b.file.name ? 1 : -1));
    const avro = new Avro();
    let room = MOST_CONTENT;
    const contentOf = async ({ path, file }: Walked): Promise<string | undefined> => {
      const redact = table.hasContent && room >= 0 ? chooseRedactor(path, file.name, avro) : null;
      if (!redact) return undefined;
      return file.size === 0 ? "" : redact(names, file).catch(() => damagedIfThere(file));
    };
    for (const piece of splitIntoPieces(files, ({ file }) => file.size ?? 0)) {
      const texts = await table.map(piece, contentOf);
      yield piece.map(({ path, file }, at): Row => {
        const [name, text] = [redactPath(names, `.hoodie/${path}`), texts[at]];
        room -= text?.length ?? 0;
        return text === undefined || room < 0
          ? [name, file.size, file.modified]
          : [name, file.size, file.modified, text];
      });
    }
    if (room < 0) this.omissions.push(`the content of the oldest timeline files, past ${size(MOST_CONTENT)}`);
  }

  async #archive(): Promise<BundledArchive | null> {
    const { names, table } = this;
    const instants = table.hasContent ? await table.archivedInstants() : [];
    const detailed = await newestWithRecords(names, table, instants);
    const older = instants.length - detailed.size;
    if (older > 0) this.omissions.push(`the content of the oldest ${count(older, "archived instant")}`);
    return instants.length > 0
      ? instants.flatMap((instant) => detailed.get(instant) ?? transitionsWithoutRecords(instant))
      : null;
  }
}

function* splitIntoPieces<T>(items: T[], bytesOf: (item: T) => number): Iterable<T[]> {
  let [start, bytes] = [0, 0];
  for (const [at, item] of items.entries()) {
    bytes += bytesOf(item);
    if (at + 1 - start < PIECE.files && bytes < PIECE.bytes && at + 1 < items.length) continue;
    yield items.slice(start, at + 1);
    [start, bytes] = [at + 1, 0];
  }
}

/** The archive and the metadata table's listing, as JSON. */
async function derivedRows(
  names: Names,
  table: Table,
  archived: BundledArchive | null,
  hasData: boolean,
): Promise<Row[]> {
  const metadata = table.hasContent ? await table.metadataTable() : null;
  const archive = archiveFolder(table.hoodie, table.properties).location.slice(table.hoodie.location.length);
  const derived = [
    [`${redactPath(names, `.hoodie${archive}`)}/${DECODED}`, archived],
    [DECODED_LISTING, metadata && hasData && (await redactedListing(names, table, metadata))],
  ] as const;
  return derived.flatMap(([path, content]): Row[] => {
    const text = JSON.stringify(content);
    return content ? [[path, text.length, null, text]] : [];
  });
}

/** A placeholder for a file that exists but cannot be parsed, so that its copy cannot be parsed either. */
const damagedIfThere = (file: File): Promise<string | undefined> =>
  file.read({ start: 0, end: 1 }).then(
    () => "damaged",
    () => undefined,
  );

function chooseRedactor(
  path: string,
  name: string,
  avro: Avro,
): ((names: Names, file: File) => Promise<string>) | null {
  if (name.startsWith(PROPERTIES_FILE)) return redactProperties;
  const isMetadata = path.startsWith("metadata/");
  if (/^MARKERS\d+$/.test(name)) {
    const redactMarker = isMetadata ? redactMetadataPartition : redactPartition;
    return async (names, file) => (await markerLines(file)).map((marker) => redactMarker(names, marker)).join("\n");
  }
  if (path === INDEX_DEFINITIONS) return redactIndexDefinitions;
  if (!parseInstantName(name)) return null;
  const redact = path.startsWith(".schema/") ? redactType : isMetadata ? redactMetadataRecord : redactRecord;
  return async (names, file) => JSON.stringify(redact(names, await readRecord(file, avro, parseExactly)));
}

async function redactProperties(names: Names, file: File): Promise<string> {
  const lines = parseLines(await propertiesText(file)).flatMap((line) => {
    if (typeof line === "string") return DATED.test(line) ? [line] : [];
    const [key = "", value = ""] = line;
    return [stringify([[redactKey(names, key), redactSetting(names, key, value)]], { lineWidth: null })];
  });
  return lines.join("\n");
}

/** Only files that Hudi names; `null` past the limit. */
async function dataRows(names: Names, table: Table): Promise<Row[] | null> {
  const rows: Row[] = [];
  for await (const { path, marked, files } of table.partitions()) {
    const folder = redactPartition(names, path);
    if (marked) rows.push([`${folder}/.hoodie_partition_metadata`, null, null]);
    for (const { file } of files) rows.push([`${folder}/${redactPath(names, file.name)}`, file.size, file.modified]);
    if (rows.length > MOST_DATA_FILES) return null;
  }
  return rows;
}

async function newestWithRecords(
  names: Names,
  table: Table,
  instants: Instant[],
): Promise<Map<Instant, BundledArchive>> {
  const most = ARCHIVED_WITH_CONTENT;
  let read = 0;
  const newest = await table.map(instants.slice(-most.instants).reverse(), async (instant) => {
    if (read > most.bytes) return null;
    const transitions = transitionsWithoutRecords(instant);
    for (const transition of transitions) {
      const record = await archivedRecord(table, instant, transition.state);
      transition.record = record && redactRecord(names, record);
    }
    const bytes = JSON.stringify(transitions).length;
    read += bytes;
    return { instant, transitions, bytes };
  });
  // Reads end in any order, so what fits is settled afterwards.
  const detailed = new Map<Instant, BundledArchive>();
  let room = most.bytes;
  for (const { instant, transitions, bytes } of newest.filter(present)) {
    room -= bytes;
    if (room >= 0) detailed.set(instant, transitions);
  }
  return detailed;
}

/** Without their records. */
function transitionsWithoutRecords({ time, action, requestedAs, state, completionTime }: Instant): BundledArchive {
  const last = { time, action, state, completionTime, record: null };
  return state === "requested" ? [last] : [{ ...last, action: requestedAs, state: "requested" }, last];
}

/**
 * An archived instant's record. A commit that wrote nothing gets an empty record, which must stay distinct from a
 * missing one.
 */
async function archivedRecord(table: Table, instant: Instant, state: State): Promise<Fields | null> {
  const record = await table.record(instant, state);
  return record ?? (state === "completed" && (await table.commit(instant)) ? {} : null);
}

async function redactedListing(names: Names, table: Table, metadata: Table): Promise<BundledListing | null> {
  try {
    const listing = await readMetadataListing(table, metadata);
    if (!listing) return null;
    return Array.from(await listing.filesOf([...listing.partitions]), ([partition, files]) => [
      redactPartition(names, partition),
      Array.from(files, ([name, bytes]): [string, number] => [redactPath(names, name), bytes]),
    ]);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { error: redactText(names, error.message), damaged: !(error instanceof UnavailableError) };
  }
}
