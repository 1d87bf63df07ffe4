import { SettingsReader } from "../../derive/table/writer.js";

export type ObservedValue = string | number | boolean | null | string[];

/** What one check used and saw, whatever its verdict: settings, the limits that follow from them, and measurements. */
export class CheckLog extends SettingsReader {
  readonly facts: Record<string, ObservedValue> = {};

  observe(facts: Record<string, ObservedValue>): void {
    Object.assign(this.facts, facts);
    for (const [name, fact] of Object.entries(facts)) this.configs[`observed.${name}`] = String(fact ?? "") || "none";
  }

  derive(limits: Record<string, string | number>): void {
    for (const [name, limit] of Object.entries(limits)) this.configs[`effective.${name}`] = String(limit);
  }
}
