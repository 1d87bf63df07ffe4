import { LONGEST_HASHED } from "../../core/collections.js";
import { type Fields, fieldsOf, listOf, NO_ITEMS, numberOrZero } from "../../core/json.js";
import { Trie } from "../../core/trie.js";
import { asIds } from "./event-fields.js";
import type { Properties, Rdd, Submitter } from "./model.js";
import { nameOfScope, withoutScopeId } from "./scope.js";

/** Reads what jobs and stages repeat, and keeps one copy of each value. */
export class SharedValues {
  readonly #texts = new Map<string, string>();
  readonly #scopeNames = new Map<string, string | null>();
  readonly #properties = new Map<string, Properties>();
  readonly #rdds = new Trie<Rdd>();
  readonly #rddLists = new Trie<Rdd[]>();

  text(value: unknown): string | null {
    if (typeof value !== "string") return null;
    if (value.length > LONGEST_HASHED) return value;
    const known = this.#texts.get(value);
    if (known === undefined) this.#texts.set(value, value);
    return known ?? value;
  }

  properties(properties: Properties): Properties {
    const identity = JSON.stringify(properties);
    const known = this.#properties.get(identity);
    if (!known && identity.length <= LONGEST_HASHED) this.#properties.set(identity, properties);
    return known ?? properties;
  }

  submitter(properties: Fields): Submitter {
    return {
      description: this.text(properties["spark.job.description"]),
      group: this.text(properties["spark.jobGroup.id"]),
      sqlExecutionId: integerOf(properties["spark.sql.execution.id"]),
      pool: this.text(properties["spark.scheduler.pool"]),
      streamingQueryId: this.text(properties["sql.streaming.queryId"]),
      batchId: integerOf(properties["streaming.sql.batchId"]),
    };
  }

  /** The RDDs of a stage, with `base` taken off their ids. Stages that do the same work get the same list. */
  rdds(infos: readonly unknown[], base: number): readonly Rdd[] {
    let known = this.#rddLists;
    for (const info of infos) known = known.at(this.#rdd(fieldsOf(info), base));
    known.value ??= infos.map((info) => this.#rdd(fieldsOf(info), base));
    return known.value;
  }

  #rdd(info: Fields, base: number): Rdd {
    const id = numberOrZero(info["RDD ID"]) - base;
    const scope = this.#scopeName(info.Scope);
    const storageLevel = this.#storageLevel(fieldsOf(info["Storage Level"]));
    const partitions = numberOrZero(info["Number of Partitions"]);
    const parents = listOf(info["Parent IDs"]);
    let known = this.#rdds.at(id).at(scope).at(info.Callsite).at(info.Name).at(storageLevel).at(partitions);
    for (const parent of parents) known = known.at(numberOrZero(parent) - base);
    known.value ??= {
      id,
      name: this.text(info.Name) ?? "",
      scope,
      callSite: this.text(info.Callsite) ?? "",
      parentIds: asIds(parents).map((parent) => parent - base),
      storageLevel,
      partitions,
    };
    return known.value;
  }

  #storageLevel(level: Fields): string | null {
    const [memory, disk] = [level["Use Memory"] === true, level["Use Disk"] === true];
    if (!memory && !disk) return null;
    if (level["Use Off Heap"] === true) return "OFF_HEAP";
    const place = memory && disk ? "MEMORY_AND_DISK" : memory ? "MEMORY_ONLY" : "DISK_ONLY";
    const serialized = memory && level.Deserialized !== true ? "_SER" : "";
    const copies = numberOrZero(level.Replication);
    return this.text(place + serialized + (copies > 1 ? `_${copies}` : ""));
  }

  #scopeName(scope: unknown): string | null {
    if (typeof scope !== "string") return null;
    // A scope that came through a shape has already lost its id, and is found at once.
    const known = this.#scopeNames.get(scope);
    if (known !== undefined) return known;
    const blank = withoutScopeId(scope);
    if (!this.#scopeNames.has(blank)) this.#scopeNames.set(blank, this.text(nameOfScope(blank)));
    return this.#scopeNames.get(blank) ?? null;
  }
}

/** The copy is needed because `filter` leaves room for 16 more items, which a million short lists cannot afford. */
export function compactIds(value: unknown): readonly number[] {
  const ids = asIds(value);
  return ids.length === 0 ? NO_ITEMS : ids.slice();
}

function integerOf(value: unknown): number | null {
  return typeof value === "string" && /^\d{1,15}$/.test(value) ? Number(value) : null;
}
