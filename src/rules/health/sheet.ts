import { defaultIn, settingOf } from "../../catalog/config.js";
import { keyCatalog, spellingIn } from "../../catalog/config-keys.js";
import type { Setting } from "../../core/setting.js";
import { FLINK_OPTIONS } from "./flink.js";
import type { ObservedValue } from "./model.js";

/** What is known of the job that writes the table. None of it is stored with the table. */
export interface KnownWriter {
  settings: readonly Setting[];
  /** Whether a setting that is absent may be taken to be at its default. */
  applyAllDefaults: boolean;
  version: string | null;
  flink: boolean;
}

/** A writer's setting. When it is not `known`, `value` is the default: fit to clear a table, but not to fault one. */
export interface Assumed<T> {
  key: string;
  value: T;
  known: boolean;
}

/** Where one check reads settings and writes down what it used and saw. */
export class Sheet {
  readonly configs: Record<string, string> = {};
  readonly facts: Record<string, ObservedValue> = {};
  readonly findings: string[] = [];
  readonly #writer: KnownWriter;

  constructor(writer: KnownWriter) {
    this.#writer = writer;
  }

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

  observe(facts: Record<string, ObservedValue>): void {
    Object.assign(this.facts, facts);
    for (const [name, fact] of Object.entries(facts)) this.configs[`observed.${name}`] = String(fact ?? "") || "none";
  }

  derive(limits: Record<string, string | number>): void {
    for (const [name, limit] of Object.entries(limits)) this.configs[`effective.${name}`] = String(limit);
  }

  note(finding: string): void {
    if (!this.findings.includes(finding)) this.findings.push(finding);
  }

  #read(key: string, isValid: (text: string) => boolean): Assumed<string> {
    const { settings, applyAllDefaults, version, flink } = this.#writer;
    const option = flink ? FLINK_OPTIONS[key] : undefined;
    const supplied = settingOf(settings, key) ?? (option && settingOf(settings, option.name));
    const text = supplied?.value.trim() ?? "";
    const usable = isValid(text);
    if (supplied && !usable)
      this.note(`\`${supplied.key}\` is set to '${text}', which Hudi cannot use; it was ignored.`);
    const value = usable ? text : (option?.default ?? defaultOf(key, version));
    const known = usable || (applyAllDefaults && !supplied);
    if (known) this.configs[key] = value;
    return { key: option?.name ?? spellingIn(key, version), value, known };
  }
}

/** A release that lacks the key behaves as later ones do by default. */
function defaultOf(key: string, version: string | null): string {
  const value = defaultIn(key, version) ?? defaultIn(key, keyCatalog().releases.at(-1) ?? null);
  if (value === null) throw new Error(`the catalog has no default for ${key}`);
  return value;
}

export const firstUnknown = (...settings: Assumed<unknown>[]): string | null =>
  settings.find(({ known }) => !known)?.key ?? null;
