// What jobs and stages have in common. While one runs it is a draft. Once it is over it becomes a row of a table of
// numbers, because a month of streaming has over a million of them, and is read through an object that points at the row.
import { IntegerLists } from "../../core/integer-lists.js";
import { columnNumbers, NumberTable, type RowPage } from "../../core/number-table.js";
import type { EpochMs } from "../../core/units.js";
import type { Status, Submitter } from "./model.js";
import type { EventRecord } from "./record.js";
import { SUBMITTER } from "./record-layout.js";
import { NO_TEXT } from "./record-writer.js";
import type { SharedValues } from "./shared-values.js";

/** Stands in a column for an id that is absent, as any negative number does. */
export const NO_ID = -1;

/** A `Submitter` as numbers, with the id of each text in place of the text. */
export type SubmitterDraft = Readonly<Record<keyof Submitter, number>>;

export interface WorkDraft {
  /** Its place in the run's list. */
  row: number;
  id: number;
  status: Status;
  line: number;
  submitter: SubmitterDraft;
}

export const NO_SUBMITTER: SubmitterDraft = {
  description: NO_TEXT,
  group: NO_TEXT,
  sqlExecutionId: NO_ID,
  pool: NO_TEXT,
  streamingQueryId: NO_TEXT,
  batchId: NO_ID,
};

export function readSubmitter(record: EventRecord): SubmitterDraft {
  return {
    description: record.textId(SUBMITTER.description),
    group: record.textId(SUBMITTER.group),
    sqlExecutionId: record.integer(SUBMITTER.sqlExecutionId),
    pool: record.textId(SUBMITTER.pool),
    streamingQueryId: record.textId(SUBMITTER.streamingQueryId),
    batchId: record.integer(SUBMITTER.batchId),
  };
}

const STATUSES: readonly Status[] = ["succeeded", "failed", "running"];

/** The first columns of both tables. */
export const WORK_COLUMNS = [
  "id",
  "status",
  "line",
  "description",
  "group",
  "sqlExecutionId",
  "pool",
  "streamingQueryId",
  "batchId",
  "stageIds",
  "stageIdCount",
] as const;
const COLUMN = columnNumbers(WORK_COLUMNS);

/** The jobs or the stages of a run, in the order in which they started. */
export class WorkStore {
  readonly table: NumberTable;
  readonly stageIds = new IntegerLists();
  /** The row that is being written. */
  protected readonly values: Float64Array;

  constructor(
    readonly texts: SharedValues["texts"],
    width: number,
  ) {
    this.table = new NumberTable(width);
    this.values = new Float64Array(width);
  }

  /** Fills in the first columns, and stores the row. `stageIds` are the stages of a job, or the parents of a stage. */
  protected write({ row, id, status, line, submitter }: WorkDraft, stageIds: readonly number[]): void {
    const { values } = this;
    values[COLUMN.id] = id;
    values[COLUMN.status] = STATUSES.indexOf(status);
    values[COLUMN.line] = line;
    values[COLUMN.description] = submitter.description;
    values[COLUMN.group] = submitter.group;
    values[COLUMN.sqlExecutionId] = submitter.sqlExecutionId;
    values[COLUMN.pool] = submitter.pool;
    values[COLUMN.streamingQueryId] = submitter.streamingQueryId;
    values[COLUMN.batchId] = submitter.batchId;
    values[COLUMN.stageIds] = this.stageIds.add(stageIds);
    values[COLUMN.stageIdCount] = stageIds.length;
    this.table.write(row, values);
  }
}

export class StoredWork<Store extends WorkStore> implements Submitter {
  declare protected readonly store: Store;
  declare protected readonly page: RowPage;
  declare protected readonly rowStart: number;

  constructor(store: Store, row: number) {
    this.store = store;
    this.page = store.table.pageOf(row);
    this.rowStart = this.page.startOf(row);
  }

  get id(): number {
    return this.number(COLUMN.id);
  }

  get status(): Status {
    return STATUSES[this.number(COLUMN.status)] as Status;
  }

  get line(): number {
    return this.number(COLUMN.line);
  }

  get description(): string | null {
    return this.text(COLUMN.description);
  }

  get group(): string | null {
    return this.text(COLUMN.group);
  }

  get sqlExecutionId(): number | null {
    return this.optionalId(COLUMN.sqlExecutionId);
  }

  get pool(): string | null {
    return this.text(COLUMN.pool);
  }

  get streamingQueryId(): string | null {
    return this.text(COLUMN.streamingQueryId);
  }

  get batchId(): number | null {
    return this.optionalId(COLUMN.batchId);
  }

  protected listedStages(): readonly number[] {
    return this.store.stageIds.read(this.number(COLUMN.stageIds), this.number(COLUMN.stageIdCount));
  }

  protected number(column: number): number {
    return this.page.read(this.rowStart, column);
  }

  protected text(column: number): string | null {
    return this.store.texts[this.number(column)] as string | null;
  }

  protected optionalId(column: number): number | null {
    const id = this.number(column);
    return id < 0 ? null : id;
  }

  /** A time that is not known is stored as `NaN`. */
  protected time(column: number): EpochMs | null {
    return this.number(column) || null;
  }
}
