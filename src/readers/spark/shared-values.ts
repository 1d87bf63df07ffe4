import { LONGEST_HASHED } from "../../core/collections.js";
import type { Properties } from "./model.js";
import { NO_TEXT } from "./record-writer.js";

/** Keeps one copy of each value that the events of a log repeat. */
export class SharedValues {
  /** By id. */
  readonly texts: (string | null)[] = [null];
  readonly #ids = new Map<string, number>();
  readonly #properties = new Map<string, Properties>();

  idOf(text: unknown): number {
    if (typeof text !== "string") return NO_TEXT;
    let id = this.#ids.get(text);
    if (id === undefined) {
      id = this.texts.push(text) - 1;
      if (text.length <= LONGEST_HASHED) this.#ids.set(text, id);
    }
    return id;
  }

  text(value: unknown): string | null {
    return this.texts[this.idOf(value)] ?? null;
  }

  properties(properties: Properties): Properties {
    const identity = JSON.stringify(properties);
    const known = this.#properties.get(identity);
    if (!known && identity.length <= LONGEST_HASHED) this.#properties.set(identity, properties);
    return known ?? properties;
  }
}
