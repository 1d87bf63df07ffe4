import { closest } from "fastest-levenshtein";
import { InputError } from "../core/errors.js";
import type { Overrides, RuleInfo, Threshold } from "./rule.js";

/** Every threshold under the name that overrides it. */
export function listThresholds(rules: readonly RuleInfo[]): (Threshold & { name: string })[] {
  return rules.flatMap(({ id, thresholds = {} }) =>
    Object.entries(thresholds).map(([name, threshold]) => ({ name: `${id}.${name}`, ...threshold })),
  );
}

/** A misspelled override would otherwise change nothing, in silence. */
export function refuseUnknownThresholds(overrides: Overrides = {}, rules: readonly RuleInfo[] = []): void {
  const names = listThresholds(rules).map(({ name }) => name);
  for (const [name, value] of Object.entries(overrides)) {
    if (!names.includes(name))
      throw new InputError(`there is no threshold ${name}; the closest is ${closest(name, names)}`);
    if (!(value >= 0)) throw new InputError(`the threshold ${name} takes a number from 0 up`);
  }
}
