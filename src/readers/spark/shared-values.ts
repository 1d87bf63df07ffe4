import { LONGEST_HASHED } from "../../core/collections.js";
import { asList, type Fields, fieldsOf, numberOrZero } from "../../core/json.js";
import { Trie } from "../../core/trie.js";
import { asIds } from "./event-fields.js";
import type { Properties, Rdd, Submitter } from "./model.js";
import { nameOfScope, withoutScopeId } from "./scope.js";

/** Reads what jobs and stages repeat, and keeps one copy of each value. */
export class SharedValues {
  readonly #texts = new Map<string, string>();
  readonly #scopeNames = new Map<string, string | null>();
  readonly #properties = new Map<string, Properties>();
  readonly #storageLevels = new Trie<string>();
  readonly #rdds = new Trie<Rdd>();
  readonly #rddLists = new Trie<Rdd[]>();

  text(value: unknown): string | null {
    if (typeof value !== "string") return null;
    if (value.length > LONGEST_HASHED) return value;
    const known = this.#texts.get(value);
    if (known === undefined) this.#texts.set(value, value);
    return known ?? value;
  }

  /**
   * Replaces the strings of an event that will be read many times with the shared copies. V8 finds the very same string
   * in a map at once, but compares an equal one character by character, and a call stack has a thousand.
   */
  adoptTexts(holder: Fields): void {
    for (const [key, value] of Object.entries(holder)) {
      if (typeof value === "string") holder[key] = this.text(value);
      else if (typeof value === "object" && value !== null) this.adoptTexts(value as Fields);
    }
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
      sqlExecutionId: parseId(properties["spark.sql.execution.id"]),
      pool: this.text(properties["spark.scheduler.pool"]),
      streamingQueryId: this.text(properties["sql.streaming.queryId"]),
      batchId: parseId(properties["streaming.sql.batchId"]),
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
    const parents = asList(info["Parent IDs"]);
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
    const [isSerialized, copies] = [memory && level.Deserialized !== true, numberOrZero(level.Replication)];
    const known = this.#storageLevels.at(place).at(isSerialized).at(copies);
    known.value ??= place + (isSerialized ? "_SER" : "") + (copies > 1 ? `_${copies}` : "");
    return known.value;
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

function parseId(value: unknown): number | null {
  return typeof value === "string" && /^\d{1,15}$/.test(value) ? Number(value) : null;
}
