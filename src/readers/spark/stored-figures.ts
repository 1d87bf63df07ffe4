// The figures of a stage's tasks. Each is read from the stage's row when it is asked for, because most readers want one or two.
import type { RowPage } from "../../core/number-table.js";
import type { Bytes, Millis } from "../../core/units.js";
import type { Quantiles, Spread, StageMetrics, TaskQuantiles } from "./model.js";
import { COLUMN } from "./stage-row.js";

export class StoredMetrics implements StageMetrics {
  constructor(
    private readonly page: RowPage,
    private readonly rowStart: number,
  ) {}

  get numCompleteTasks(): number {
    return this.page.read(this.rowStart, COLUMN.numCompleteTasks);
  }

  get numFailedTasks(): number {
    return this.page.read(this.rowStart, COLUMN.numFailedTasks);
  }

  get numKilledTasks(): number {
    return this.page.read(this.rowStart, COLUMN.numKilledTasks);
  }

  get executorRunTime(): Millis {
    return this.page.read(this.rowStart, COLUMN.executorRunTime);
  }

  get jvmGcTime(): Millis {
    return this.page.read(this.rowStart, COLUMN.jvmGcTime);
  }

  get peakExecutionMemory(): Bytes {
    return this.page.read(this.rowStart, COLUMN.peakExecutionMemory);
  }

  get memoryBytesSpilled(): Bytes {
    return this.page.read(this.rowStart, COLUMN.memoryBytesSpilled);
  }

  get diskBytesSpilled(): Bytes {
    return this.page.read(this.rowStart, COLUMN.diskBytesSpilled);
  }

  get inputBytes(): Bytes {
    return this.page.read(this.rowStart, COLUMN.inputBytes);
  }

  get inputRecords(): number {
    return this.page.read(this.rowStart, COLUMN.inputRecords);
  }

  get shuffleReadBytes(): Bytes {
    return this.page.read(this.rowStart, COLUMN.shuffleReadBytes);
  }

  get shuffleReadRecords(): number {
    return this.page.read(this.rowStart, COLUMN.shuffleReadRecords);
  }

  get shuffleWriteBytes(): Bytes {
    return this.page.read(this.rowStart, COLUMN.shuffleWriteBytes);
  }

  get shuffleWriteRecords(): number {
    return this.page.read(this.rowStart, COLUMN.shuffleWriteRecords);
  }
}

export class StoredQuantiles implements TaskQuantiles {
  constructor(
    private readonly page: RowPage,
    private readonly rowStart: number,
  ) {}

  get duration(): Quantiles {
    return {
      min: this.page.read(this.rowStart, COLUMN.min),
      p25: this.page.read(this.rowStart, COLUMN.p25),
      median: this.page.read(this.rowStart, COLUMN.median),
      p75: this.page.read(this.rowStart, COLUMN.p75),
      p95: this.page.read(this.rowStart, COLUMN.p95),
      max: this.page.read(this.rowStart, COLUMN.max),
    };
  }

  get diskBytesSpilled(): Spread {
    return this.spread(COLUMN.medianSpilled);
  }

  get inputBytes(): Spread {
    return this.spread(COLUMN.medianInput);
  }

  get shuffleReadBytes(): Spread {
    return this.spread(COLUMN.medianShuffled);
  }

  get shuffleReadRecords(): TaskQuantiles["shuffleReadRecords"] {
    return { max: this.page.read(this.rowStart, COLUMN.mostRecords) };
  }

  private spread(column: number): Spread {
    return { median: this.page.read(this.rowStart, column), max: this.page.read(this.rowStart, column + 1) };
  }
}
