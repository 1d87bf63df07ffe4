// A stage lists every narrow ancestor of its last RDD. It computes only those that no earlier stage left in the cache.

import { IdMap } from "../../core/id-map.js";
import { Trie } from "../../core/trie.js";
import type { Rdd, Stage } from "../../readers/spark/model.js";

export interface Computation<Mark> {
  /** Last first. */
  rdds: Rdd[];
  /** The same in the notation that signs match: `[Class:]operation[*]@File`, where `*` is persisted. */
  text: string;
  /** The marks of the stages whose shuffle output or cached RDDs it reads. */
  upstream: Mark[];
  /** Whether it read a shuffle that a cached RDD should have spared it. */
  missedCache: boolean;
}

interface Computed<Mark> {
  mark: Mark;
  /** How much of it is in the cache, from 0. An `isEmpty` computes only some partitions. */
  cached: number;
  shuffleReadBytes: number;
}

const READS_SHUFFLE = /^(?:Shuffled|CoGrouped)/;

/** Follows the RDDs of a run. Give it stages in the order in which their first tasks started. */
export class Lineage<Mark> {
  readonly #computed = new IdMap<Computed<Mark>>();
  readonly #tokens = new Trie<string>();
  readonly #texts = new Trie<string>();

  computationOf(stage: Stage): Computation<Mark> {
    const withCache = this.#walk(stage, false);
    return this.#missedCache(stage, withCache) ? this.#walk(stage, true) : withCache;
  }

  record(stage: Stage, { rdds }: Computation<Mark>, mark: Mark): void {
    const share = stage.status === "failed" ? 0 : stage.numTasks / (stage.rdds[0]?.partitions || 1);
    // A retry runs only what is missing, and completes the RDD.
    const added = stage.attempt > 0 ? Math.ceil(share) : share;
    const { shuffleReadBytes } = stage.metrics;
    // Most RDDs are neither cached nor computed twice, and those of one stage share a record.
    const usual = { mark, cached: 0, shuffleReadBytes };
    for (const { id, storageLevel } of rdds) {
      const earlier = this.#computed.get(id) ?? usual;
      const cached = storageLevel === null ? 0 : earlier.cached + added;
      const most = Math.max(earlier.shuffleReadBytes, shuffleReadBytes);
      const isUsual = cached === 0 && most === shuffleReadBytes;
      this.#computed.set(id, isUsual ? usual : { mark, cached, shuffleReadBytes: most });
    }
  }

  #isCached({ id, storageLevel }: Rdd): boolean {
    return storageLevel !== null && (this.#computed.get(id)?.cached ?? 0) > 0.999;
  }

  /** An RDD's id is above its parents', so one pass from the highest down reaches all that are needed. */
  #walk(stage: Stage, missedCache: boolean): Computation<Mark> {
    const needed = new Set<number>().add(stage.rdds[0]?.id ?? -1);
    const rdds: Rdd[] = [];
    for (const rdd of stage.rdds.toSorted((a, b) => b.id - a.id)) {
      if (!needed.has(rdd.id) || (!missedCache && this.#isCached(rdd))) continue;
      needed.delete(rdd.id);
      rdds.push(rdd);
      for (const id of rdd.parentIds) needed.add(id);
    }
    const upstream: Mark[] = [];
    for (const id of needed) {
      const mark = this.#computed.get(id)?.mark;
      if (mark !== undefined && !upstream.includes(mark)) upstream.push(mark);
    }
    return { rdds, text: this.#text(rdds), upstream, missedCache };
  }

  /** Stages of one kind get the same string, which is quick to look up however long it is. */
  #text(rdds: readonly Rdd[]): string {
    let known = this.#texts;
    for (const rdd of rdds) known = known.at(this.#token(rdd));
    known.value ??= rdds.map((rdd) => this.#token(rdd)).join(" ");
    return known.value;
  }

  #token(rdd: Rdd): string {
    const known = this.#tokens.at(rdd.callSite).at(rdd.scope).at(rdd.name).at(rdd.storageLevel);
    known.value ??= tokenOf(rdd);
    return known.value;
  }

  /** Reading half as much shuffle as the stage that filled the cache means that most of the work was done again. */
  #missedCache(stage: Stage, { rdds }: Computation<Mark>): boolean {
    const read = stage.metrics.shuffleReadBytes;
    if (read === 0 || rdds.some(({ name }) => READS_SHUFFLE.test(name))) return false;
    return stage.rdds.some(
      (rdd) => this.#isCached(rdd) && 2 * read >= (this.#computed.get(rdd.id)?.shuffleReadBytes ?? 0),
    );
  }
}

function tokenOf({ name, scope, storageLevel, callSite }: Rdd): string {
  // A cached table's RDD is named after its whole plan.
  const className = name === "MapPartitionsRDD" ? "" : `${/^\w+$/.test(name) ? name : "Table"}:`;
  const operation = scope?.slice(0, 40).trim().replace(/\s/g, "_") ?? "";
  const file = / at ([\w$]+)/.exec(callSite)?.[1] ?? "";
  return `${className}${operation}${storageLevel === null ? "" : "*"}@${file}`;
}
