// The one analysis of a table's keys: how many repeat, and how each repeat came to be.
import type { Bytes } from "../../core/units.js";
import type { OpenOptions } from "../../io/open.js";
import type { MergeRules } from "../../readers/hudi/rows/merge-rules.js";
import { RowReader } from "../../readers/hudi/rows/row-reader.js";
import type { UnreadableFile } from "../../readers/hudi/rows/unreadable.js";
import type { Table } from "../../readers/hudi/table.js";
import { countKeys } from "./count.js";
import { type Incident, incidentsAmong } from "./incidents.js";
import { type Lookalikes, lookalikesIn } from "./lookalikes.js";
import { findBirths } from "./origins.js";
import { withoutPadding } from "./padding.js";
import { KeyScanner } from "./scan.js";
import { type KeyCoverage, type KeyScope, listSnapshot, type Snapshot, type UnreadFile } from "./snapshot.js";
import { Spelling } from "./spelling.js";
import { Writes } from "./writes.js";

export interface KeyCounts {
  /** `count(*)` of a snapshot query. */
  rows: number;
  /** Its distinct values of `_hoodie_record_key`, or of the key fields in a table without meta columns. */
  keys: number;
  /** Pairs of partition and key that have more than one live row. */
  repeatedInPartition: number;
  /** Keys that are live in more than one partition. */
  repeatedAcrossPartitions: number;
  /** Keys that differ from another only in spelling, as `id:42` from `42`. */
  respelledKeys: number;
  /** Keys with more than one live row, where two spellings count as one key. */
  repeatedKeys: number;
}

export interface KeyAnalysis {
  table: Table;
  rules: MergeRules;
  spelling: Spelling;
  /** These counts cover only the files that could be read. */
  counts: KeyCounts;
  /** There is one incident for each extra row of a traced key. */
  incidents: Incident[];
  /** How many of the repeated keys were traced: all of them, or a sample when they are very many. */
  tracedKeys: number;
  /** `null` when the counts come from the result of a query. */
  coverage: KeyCoverage | null;
  /** Files whose rows are not in the counts. */
  unread: UnreadFile[];
  /** See `Snapshot.passedOver`. */
  passedOver: string[];
  /** Looked for only in the data files, and only when no key repeats. */
  lookalikes?: Lookalikes | null;
}

export interface KeyOptions extends KeyScope, Pick<OpenOptions, "onProgress"> {
  /** The memory for hashes and keys. With less, the table is read in more passes. */
  memory?: Bytes;
}

/** Rejects with an `InputError` when the input has no data files: a listing, a bundle, or `.hoodie` alone. */
export async function analyseKeys(table: Table, options: KeyOptions = {}, listed?: Snapshot): Promise<KeyAnalysis> {
  const snapshot = listed ?? (await listSnapshot(table, options));
  const [reader, spelling] = await Promise.all([RowReader.open(table), Spelling.of(table)]);
  const scanner = new KeyScanner(reader, { ...options, isRemote: table.hoodie.remote });
  const count = (joinsSpellings: boolean) =>
    countKeys(snapshot.slices, scanner, { spelling, joinsSpellings, memory: options.memory });
  const stored = await count(false);
  const hasTwoSpellings = stored.respelledRows > 0 && stored.respelledRows < stored.rows;
  const joined = hasTwoSpellings ? await count(true) : stored;
  const unpadded =
    joined.repeatedKeys === 0 &&
    stored.paddedRows > 0 &&
    (await countKeys(snapshot.slices, scanner, {
      spelling: { plainPage: withoutPadding },
      joinsSpellings: true,
      memory: options.memory,
    }));
  const writes = new Writes(table);
  const births = await findBirths(joined.sample, snapshot, {
    reader,
    writes,
    onSlice: (bytes) => scanner.advance(bytes),
  });
  return {
    table,
    rules: reader.rules,
    spelling,
    counts: {
      rows: stored.rows,
      keys: stored.rows - stored.extraRows,
      repeatedInPartition: stored.repeatedInPartition,
      repeatedAcrossPartitions: stored.repeatedAcrossPartitions,
      respelledKeys: Math.max(0, joined.extraRows - stored.extraRows),
      repeatedKeys: joined.repeatedKeys,
    },
    incidents: await incidentsAmong(joined.sample, births, writes),
    tracedKeys: joined.sample.length,
    coverage: snapshot.coverage,
    unread: [...snapshot.missing, ...[...scanner.unread.values()].map((file) => unreadFile(table, file))],
    passedOver: snapshot.passedOver,
    lookalikes: unpadded ? lookalikesIn(unpadded) : null,
  };
}

export function unreadFile(table: Table, { location, why }: UnreadableFile): UnreadFile {
  const isBelow = location.startsWith(table.location);
  return { path: isBelow ? location.slice(table.location.length).replace(/^[/\\]/, "") : location, why };
}
