// Works out which RDDs a stage really computed. Spark lists every narrow ancestor of a stage's last RDD, but the stage
// computes only those that no earlier stage left in the cache.
import { memoize } from "../../core/collections.js";
import { IdMap } from "../../core/id-map.js";
import type { List } from "../../core/lazy-list.js";
import { Trie } from "../../core/trie.js";
import type { Rdd, Stage } from "../../readers/spark/model.js";

/** The part of a stage's RDDs that it computed. Stages that did the same work share one. */
export interface Computation {
  /** The last RDD comes first. */
  rdds: Rdd[];
  /** The same RDDs in the notation that signs match: `[Class:]operation[*]@File`, where `*` means persisted. */
  text: string;
  /** The RDDs that it read from a shuffle or from the cache, by their ids relative to `Stage.rddIdBase`. */
  inputIds: number[];
  readsShuffle: boolean;
  /** Whether it read a shuffle that a cached RDD should have spared it. */
  missedCache: boolean;
}

/** What is known of an RDD that a stage has computed. Those that were never persisted share one for each mark. */
interface ComputedRdd<Mark> {
  /** The mark of the stage that last computed it. */
  mark: Mark;
  wasPersisted: boolean;
  /** The share of it that is in the cache. An `isEmpty` computes only some partitions. */
  cached: number;
  /** The most that a stage which computed it read from the shuffle, since it was first persisted. */
  shuffleReadBytes: number;
}

/** What has been worked out for one list of RDDs. */
interface KnownList {
  /** The lowest id that it names, also as a parent. */
  lowestId: number;
  persisted: Rdd[];
  /** By which of those are in the cache. */
  computations: Trie<Computation>;
  withoutCache: Computation | undefined;
}

const isWhole = <Mark>(rdd: ComputedRdd<Mark> | undefined): rdd is ComputedRdd<Mark> =>
  rdd !== undefined && rdd.cached > 0.999;

/** A month of streaming has millions of RDDs. After every so many stages, those that no later stage names are forgotten. */
const STAGES_IN_STRETCH = 10_000;

const READS_SHUFFLE = /^(?:Shuffled|CoGrouped)/;

/**
 * Follows the RDDs of a run. Record the stages in the order in which their first tasks started. A `Mark` is whatever
 * the caller concluded about a stage, and is handed back for the stages that read from it.
 */
export class Lineage<Mark> {
  readonly #computed = new IdMap<ComputedRdd<Mark>>();
  readonly #neverPersisted = memoize(
    (mark: Mark): ComputedRdd<Mark> => ({ mark, wasPersisted: false, cached: 0, shuffleReadBytes: 0 }),
  );
  readonly #lists = memoize(
    (rdds: readonly Rdd[]): KnownList => ({
      lowestId: rdds.flatMap(({ id, parentIds }) => [id, ...parentIds]).reduce((a, b) => Math.min(a, b), Infinity),
      persisted: rdds.filter(({ storageLevel }) => storageLevel !== null),
      computations: new Trie(),
      withoutCache: undefined,
    }),
  );

  /** For each stretch of stages, the lowest id of an RDD that a stage of this or of a later stretch names. */
  readonly #lowestNeeded: number[] = [];
  #recorded = 0;

  /** `stages` are all that will be recorded, in that order. */
  constructor(stages: List<Stage>) {
    let lowest = Infinity;
    for (let at = stages.length - 1; at >= STAGES_IN_STRETCH; at--) {
      const { rdds, rddIdBase } = stages.at(at) as Stage;
      lowest = Math.min(lowest, rddIdBase + this.#lists(rdds).lowestId);
      if (at % STAGES_IN_STRETCH === 0) this.#lowestNeeded[at / STAGES_IN_STRETCH] = lowest;
    }
  }

  computationOf(stage: Stage): Computation {
    const { rddIdBase } = stage;
    const list = this.#lists(stage.rdds);
    let withCache = list.computations;
    let leastReadBefore = Infinity;
    for (const rdd of list.persisted) {
      const earlier = this.#computed.get(rddIdBase + rdd.id);
      if (!isWhole(earlier)) continue;
      withCache = withCache.at(rdd);
      leastReadBefore = Math.min(leastReadBefore, earlier.shuffleReadBytes);
    }
    withCache.value ??= this.#walk(stage, false);
    // A stage that reads half as much shuffle as the one that filled the cache has done most of that work again.
    const read = withCache.value.readsShuffle || leastReadBefore === Infinity ? 0 : stage.metrics.shuffleReadBytes;
    if (read <= 0 || 2 * read < leastReadBefore) return withCache.value;
    list.withoutCache ??= this.#walk(stage, true);
    return list.withoutCache;
  }

  /** The marks of the stages whose shuffle output or cached RDDs a stage reads. */
  upstreamOf({ rddIdBase }: Stage, { inputIds }: Computation): Mark[] {
    const marks: Mark[] = [];
    for (const id of inputIds) {
      const mark = this.#computed.get(rddIdBase + id)?.mark;
      if (mark !== undefined && !marks.includes(mark)) marks.push(mark);
    }
    return marks;
  }

  record(stage: Stage, { rdds }: Computation, mark: Mark): void {
    const { rddIdBase } = stage;
    const neverPersisted = this.#neverPersisted(mark);
    for (const { id, storageLevel } of rdds) {
      const earlier = this.#computed.get(rddIdBase + id);
      if (storageLevel === null && !earlier?.wasPersisted) {
        this.#computed.set(rddIdBase + id, neverPersisted);
        continue;
      }
      this.#computed.set(rddIdBase + id, {
        mark,
        wasPersisted: true,
        cached: storageLevel === null ? 0 : (earlier?.cached ?? 0) + shareComputed(stage),
        shuffleReadBytes: Math.max(earlier?.shuffleReadBytes ?? 0, stage.metrics.shuffleReadBytes),
      });
    }
    if (++this.#recorded % STAGES_IN_STRETCH === 0) {
      this.#computed.forgetBelow(this.#lowestNeeded[this.#recorded / STAGES_IN_STRETCH] ?? Infinity);
    }
  }

  #isCached({ rddIdBase }: Stage, { id, storageLevel }: Rdd): boolean {
    return storageLevel !== null && isWhole(this.#computed.get(rddIdBase + id));
  }

  /** An RDD's id is above those of its parents, so one pass from the highest id down reaches all that are needed. */
  #walk(stage: Stage, missedCache: boolean): Computation {
    const needed = new Set(stage.rdds.slice(0, 1).map(({ id }) => id));
    const rdds: Rdd[] = [];
    for (const rdd of stage.rdds.toSorted((a, b) => b.id - a.id)) {
      if (!needed.has(rdd.id) || (!missedCache && this.#isCached(stage, rdd))) continue;
      needed.delete(rdd.id);
      rdds.push(rdd);
      for (const id of rdd.parentIds) needed.add(id);
    }
    const readsShuffle = rdds.some(({ name }) => READS_SHUFFLE.test(name));
    return { rdds, text: rdds.map(inSignNotation).join(" "), inputIds: [...needed], readsShuffle, missedCache };
  }
}

function shareComputed({ status, numTasks, rdds, attempt }: Stage): number {
  const share = status === "failed" ? 0 : numTasks / (rdds[0]?.partitions || 1);
  // A retry runs only what is missing, and so completes the RDD.
  return attempt > 0 ? Math.ceil(share) : share;
}

function inSignNotation({ name, scope, storageLevel, callSite }: Rdd): string {
  // A cached table's RDD is named after its whole plan.
  const className = name === "MapPartitionsRDD" ? "" : `${/^\w+$/.test(name) ? name : "Table"}:`;
  const operation = scope?.slice(0, 40).trim().replace(/\s/g, "_") ?? "";
  const file = / at ([\w$]+)/.exec(callSite)?.[1] ?? "";
  return `${className}${operation}${storageLevel === null ? "" : "*"}@${file}`;
}
