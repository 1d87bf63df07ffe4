// The settings of the job that writes a table, with Hudi's defaults for those that the evidence does not show.

import { defaultIn, findSetting } from "../../catalog/config.js";
import { keyCatalog, spellingIn } from "../../catalog/config-keys.js";
import { flinkCounterpart, flinkDefault, isFlinkSetting } from "../../catalog/flink-options.js";
import type { Setting } from "../../core/setting.js";
import type { Table } from "../../readers/hudi/table.js";

/** The files that a Flink writer leaves in `.hoodie/.aux`: checkpoint messages, client ids and view settings. */
const LEFT_IN_AUX = /^(?:ckp_meta|\.ids$|view_storage_conf)/;

export async function isWrittenByFlink(table: Table, settings: readonly Setting[]): Promise<boolean> {
  if (settings.some(isFlinkSetting)) return true;
  return (await table.hoodie.folder(".aux").list()).some(({ name }) => LEFT_IN_AUX.test(name));
}

/** What is known of the job that writes the table. None of it is stored with the table. */
export interface KnownWriter {
  settings: readonly Setting[];
  /** Whether a setting that is absent may be taken to be at its default. */
  applyAllDefaults: boolean;
  version: string | null;
  flink: boolean;
}

/**
 * One of the writer's settings. When it is not `known`, `value` is the default. A default is good enough to call a
 * table healthy, but not to call it unhealthy.
 */
export interface Assumed<T> {
  key: string;
  value: T;
  known: boolean;
}

/** Reads the writer's settings, and keeps a record of those that it used and those that it had to ignore. */
export class SettingsReader {
  readonly configs: Record<string, string> = {};
  readonly notes: string[] = [];

  constructor(readonly writer: KnownWriter) {}

  number(key: string): Assumed<number> {
    const setting = this.#read(key, (text) => /^\d+(\.\d+)?$/.test(text));
    return { ...setting, value: Number(setting.value) };
  }

  boolean(key: string): Assumed<boolean> {
    const setting = this.#read(key, (text) => /^(true|false)$/i.test(text));
    return { ...setting, value: setting.value.toLowerCase() === "true" };
  }

  choice(key: string, choices: readonly string[]): Assumed<string> {
    const setting = this.#read(key, (text) => choices.includes(text.toUpperCase()));
    return { ...setting, value: setting.value.toUpperCase() };
  }

  note(text: string): void {
    if (!this.notes.includes(text)) this.notes.push(text);
  }

  #read(key: string, isValid: (text: string) => boolean): Assumed<string> {
    const { settings, applyAllDefaults, version, flink } = this.writer;
    const option = flink ? flinkCounterpart(key)?.option : undefined;
    const supplied = findSetting(settings, key);
    const text = supplied?.value.trim() ?? "";
    const usable = isValid(text);
    if (supplied && !usable)
      this.note(`\`${supplied.key}\` is set to '${text}', which Hudi cannot use; it was ignored.`);
    const value = usable ? text : ((option && flinkDefault(option, version)) ?? defaultOf(key, version));
    const known = usable || (applyAllDefaults && !supplied);
    if (known) this.configs[key] = value;
    return { key: option ?? spellingIn(key, version), value, known };
  }
}

/** A release that lacks the key behaves as later ones do by default. */
function defaultOf(key: string, version: string | null): string {
  const value = defaultIn(key, version) ?? defaultIn(key, keyCatalog().releases.at(-1) ?? null);
  if (value === null) throw new Error(`the catalog has no default for ${key}`);
  return value;
}
