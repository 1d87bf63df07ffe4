// The records in a file slice's logs that a snapshot query takes into account.
import { InputError } from "../../../core/errors.js";
import type { Avro } from "../avro.js";
import { type LogBlock, startsLikeBlock, streamLogBlocks } from "../log-blocks.js";
import type { DataFile, FileSlice } from "../model.js";
import type { KeyColumns } from "./columns.js";
import { visitAvroRecords, visitParquetRecords } from "./data-blocks.js";
import { readDeletes } from "./delete-blocks.js";
import { type MergeRules, MISREAD_ORDERING, type RecordVersion } from "./merge-rules.js";
import { decodePositions } from "./positions.js";
import { asUnreadableFile } from "./unreadable.js";

export interface LogContext {
  columns: KeyColumns;
  rules: MergeRules;
  avro: Avro;
  /** Whether readers follow the row positions in a block's header. They do by default from Hudi 1.1. */
  usesPositions: boolean;
  /** Whether readers can misread the text ordering values of a Parquet block. */
  misreadsText: boolean;
  isCommitted(time: string): boolean;
  warn(warning: string): void;
}

export interface LoggedBatch {
  log: DataFile;
  commit: string;
  /** Whether log compaction wrote it, so that it only repeats the winners of earlier blocks. */
  isCompacted: boolean;
  records: RecordVersion[];
}

/** A rollback block holds no records. It cancels the blocks that a failed write left before it. */
export type CommittedBlock = LoggedBatch | { rolledBack: string };

/** The blocks of committed writes, oldest first. */
export async function* logEntries(slice: FileSlice, context: LogContext): AsyncIterable<CommittedBlock> {
  for (const log of slice.logs) {
    try {
      for await (const block of streamLogBlocks(log.file)) {
        const { instant: commit = "", targetInstant, compactedBlockTimes } = block.header;
        if (block.type === "corrupt") noteDamage(log, block, context);
        else if (block.type === "command") yield { rolledBack: targetInstant ?? "" };
        else if (context.isCommitted(commit)) {
          const records = await recordsIn(block, commit, context);
          if (context.misreadsText && block.type === "parquet") markTextOrdering(records, context);
          if (context.usesPositions && slice.base) placeRecords(records, block, slice.base);
          yield { log, commit, isCompacted: compactedBlockTimes !== undefined, records };
        }
      }
    } catch (error) {
      throw asUnreadableFile(log.file, error);
    }
  }
}

/** A writer that dies leaves part of a block, which Hudi skips. Other bytes mean that this is not the file that Hudi wrote. */
function noteDamage({ file }: DataFile, { content }: LogBlock, { warn }: LogContext): void {
  if (!startsLikeBlock(content)) throw new InputError("it holds bytes that are not a log block");
  warn(`${file.location} has a damaged or unfinished block, which is skipped here as Hudi's readers skip it`);
}

async function recordsIn(block: LogBlock, commit: string, { columns, avro }: LogContext): Promise<RecordVersion[]> {
  if (block.type === "delete") {
    return readDeletes(block, avro).map(({ key, ordering, orderingChangesType }) => ({
      key,
      commit,
      ordering,
      deletes: "listed",
      position: null,
      orderingChangesType,
    }));
  }
  const records: RecordVersion[] = [];
  const add = (values: Parameters<KeyColumns["logRecord"]>[0]): unknown =>
    records.push(columns.logRecord(values, commit));
  if (block.type === "avro") visitAvroRecords(block, columns.ofLogRecord, avro, add);
  else if (block.type === "parquet") await visitParquetRecords(block, columns.ofLogRecord, add);
  else throw new InputError(`it has a data block of the type ${block.type}, which this tool does not read`);
  return records;
}

function markTextOrdering(records: RecordVersion[], { warn }: LogContext): void {
  if (![records[0]?.ordering].flat().some((value) => typeof value === "string")) return;
  for (const record of records) record.orderingMayBeMisread = true;
  warn(`${MISREAD_ORDERING} This table has both, so a query may let other updates and deletes win than is said here.`);
}

function placeRecords(records: RecordVersion[], { header }: LogBlock, base: DataFile): void {
  if (!header.positions || header.baseTimeOfPositions !== base.time) return;
  const positions = decodePositions(header.positions, records.length);
  for (const [index, record] of records.entries()) record.position = positions[index] ?? null;
}
