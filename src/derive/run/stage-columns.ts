// What the analysis finds out about each stage, kept in columns. A stage's row is its place in `SparkRun.stages`.
import { itemsAt, LazyList, type List } from "../../core/lazy-list.js";
import type { EpochMs, Millis } from "../../core/units.js";
import type { Stage } from "../../readers/spark/model.js";
import type { StageVerdict } from "./evidence.js";
import type { Operation, PhasedStage, StagePhase } from "./model.js";

export class StageColumns {
  readonly starts: Float64Array;
  readonly ends: Float64Array;
  readonly wallMs: Float64Array;
  /** 0 for a stage that is in no operation. */
  readonly operations: Int32Array;
  readonly verdicts: StageVerdict[];
  readonly all: List<PhasedStage>;
  readonly #stages: List<Stage>;

  constructor(stages: List<Stage>) {
    const { length } = stages;
    this.#stages = stages;
    this.starts = new Float64Array(length);
    this.ends = new Float64Array(length);
    this.wallMs = new Float64Array(length);
    this.operations = new Int32Array(length);
    this.verdicts = new Array(length);
    this.all = new LazyList(this.at, length);
  }

  readonly at = (row: number): PhasedStage => new StageInColumns(this, row);

  stageAt(row: number): Stage {
    return this.#stages.at(row) as Stage;
  }
}

class StageInColumns implements PhasedStage {
  constructor(
    private readonly columns: StageColumns,
    readonly row: number,
  ) {}

  get start(): EpochMs {
    return this.columns.starts[this.row] as EpochMs;
  }

  get end(): EpochMs {
    return this.columns.ends[this.row] as EpochMs;
  }

  get stage(): Stage {
    return this.columns.stageAt(this.row);
  }

  get call(): StagePhase {
    return (this.columns.verdicts[this.row] as StageVerdict).call;
  }

  get operation(): number | null {
    return this.columns.operations[this.row] || null;
  }

  /** Rounding changes nothing, but gives V8 a small integer, which takes less memory and is printed sooner. */
  get wallMs(): Millis {
    return Math.round(this.columns.wallMs[this.row] as Millis);
  }
}

/** Returns a function that gives the stages of an operation, by its id, with those of its sub-operations. */
export function stagesByOperation<Item extends { operation: number | null }>(
  operations: readonly Pick<Operation, "parent">[],
  stages: List<Item>,
): (id: number) => List<Item> {
  const parents = Int32Array.from([0, ...operations.map(({ parent }) => parent ?? 0)]);
  const owners = new Int32Array(stages.length);
  // The places of all stages lie in one array, operation after operation. Each bound is counted up to an operation's
  // end, and then moves down to its start as the places are filled in.
  const bounds = new Int32Array(parents.length + 1);
  for (let at = 0; at < owners.length; at++) {
    owners[at] = (stages.at(at) as Item).operation ?? 0;
    for (let id = owners[at]; id; id = parents[id]) (bounds[id] as number)++;
  }
  for (let id = 1; id < bounds.length; id++) (bounds[id] as number) += bounds[id - 1] as number;
  const places = new Int32Array(bounds.at(-1) as number);
  for (let at = owners.length - 1; at >= 0; at--) {
    for (let id = owners[at]; id; id = parents[id]) places[--(bounds[id] as number)] = at;
  }
  const byOperation = itemsAt(stages, places);
  return (id) => byOperation.slice(bounds[id] ?? 0, bounds[id + 1] ?? 0);
}
