import { LONGEST_HASHED } from "../../core/collections.js";
import { asString, type Fields, fieldsOf, listOf, NO_FIELDS, NO_ITEMS, numberOrZero } from "../../core/json.js";
import { asIds } from "./event-fields.js";
import type { Properties, Rdd, Submitter } from "./model.js";
import { nameOfScope, withoutScopeId } from "./scope.js";

/** An RDD recurs in the next few stages, and hardly ever after this many others. */
const RECENT_RDDS = 1024;

/** Reads what jobs and stages repeat, and keeps one copy of each value. */
export class SharedValues {
  readonly #texts = new Map<string, string>();
  readonly #scopeNames = new Map<string, string | null>();
  readonly #properties = new Map<string, Properties>();
  /** A shape hands over the same object each time, with the same keys. */
  readonly #keysOf = new WeakMap<Fields, string[]>();
  readonly #recentRdds: (Rdd | undefined)[] = new Array(RECENT_RDDS).fill(undefined);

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
      action: this.#scopeName(properties["spark.rdd.scope"]),
      hoodie: this.#hoodie(properties),
    };
  }

  rdds(infos: unknown): Rdd[] {
    return listOf(infos).map((info) => this.#rdd(fieldsOf(info)));
  }

  #rdd(info: Fields): Rdd {
    const id = numberOrZero(info["RDD ID"]);
    const name = asString(info.Name) ?? "";
    const storageLevel = this.#storageLevel(fieldsOf(info["Storage Level"]));
    const slot = id & (RECENT_RDDS - 1);
    const known = this.#recentRdds[slot];
    if (known?.id === id && known.name === name && known.storageLevel === storageLevel) return known;
    const rdd: Rdd = {
      id,
      name: this.text(name) ?? "",
      scope: this.#scopeName(info.Scope),
      callSite: this.text(info.Callsite) ?? "",
      parentIds: compactIds(info["Parent IDs"]),
      storageLevel,
      partitions: numberOrZero(info["Number of Partitions"]),
    };
    this.#recentRdds[slot] = rdd;
    return rdd;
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
    // One that came through a shape has lost its id already.
    const known = this.#scopeNames.get(scope);
    if (known !== undefined) return known;
    const blank = withoutScopeId(scope);
    if (!this.#scopeNames.has(blank)) this.#scopeNames.set(blank, this.text(nameOfScope(blank)));
    return this.#scopeNames.get(blank) ?? null;
  }

  #hoodie(properties: Fields): Properties {
    const keys = this.#hoodieKeys(properties);
    if (keys.length === 0) return NO_FIELDS;
    return this.properties(Object.fromEntries(keys.map((key) => [key, asString(properties[key]) ?? ""])));
  }

  #hoodieKeys(properties: Fields): string[] {
    let keys = this.#keysOf.get(properties);
    if (!keys) {
      keys = Object.keys(properties).filter((key) => key.startsWith("hoodie.") || key.startsWith("spark.hoodie."));
      this.#keysOf.set(properties, keys);
    }
    return keys;
  }
}

/** `filter` leaves room for 16 more items, which a million short lists cannot afford. */
export function compactIds(value: unknown): readonly number[] {
  const ids = asIds(value);
  return ids.length === 0 ? NO_ITEMS : ids.slice();
}

function integerOf(value: unknown): number | null {
  return typeof value === "string" && /^\d{1,15}$/.test(value) ? Number(value) : null;
}
