import { findSetting, pointerTo, spellingsOf } from "../../catalog/config.js";
import { present } from "../../core/collections.js";
import type { Change, Pointer } from "../../core/finding.js";
import type { Setting } from "../../core/setting.js";
import type { TableFacts } from "../../derive/table/facts.js";
import { propose, type TargetJob } from "../remedies/job.js";
import { type Observation, rulesOver } from "../rule.js";
import { AUTO_UPGRADE, WRITE_VERSION } from "./releases.js";

/**
 * What the upgrade does, worst first. `fails`: a write of the new release throws. `changes`: something behaves differently, and
 * nothing says so. `irreversible`: going back to the old release does not undo it. `note`: worth knowing when you plan.
 */
export const EFFECTS = ["fails", "changes", "irreversible", "note"] as const;
export type Effect = (typeof EFFECTS)[number];

export interface UpgradeObservation extends Observation {
  effect: Effect;
}

export interface UpgradeFacts extends TableFacts {
  /** The release to upgrade to. */
  target: string;
  /** The releases that may be writing the table now, oldest first. */
  current: string[];
  /** The table's version now, and after the target's first write. */
  version: number;
  nextVersion: number;
  /** The writer's whole config, or `null` when it was not given. */
  settings: readonly Setting[] | null;
  /** The keys that the writer sets to a variable or a template's slot. They are not at their defaults. */
  unknownKeys: readonly string[];
  /** What `hoodie.properties` holds. */
  stored: readonly Setting[];
}

export const defineRule = rulesOver<UpgradeFacts, UpgradeObservation>();

export const NEEDS_SETTINGS = "needs the writer's settings: give them with `--props`";

/** Whether the first write takes the table from below this version to it, or beyond. */
export const reaches = ({ version, nextVersion }: UpgradeFacts, step: number): boolean =>
  version < step && nextVersion >= step;

export const isUnknown = ({ unknownKeys }: UpgradeFacts, key: string): boolean =>
  spellingsOf(key).some((name) => unknownKeys.includes(name));

export const isMergeOnRead = ({ table }: UpgradeFacts): boolean => table.properties.type === "MERGE_ON_READ";

/** Pointers to those of the keys that the writer or the table sets. */
export function shown({ settings, stored }: UpgradeFacts, ...keys: string[]): Pointer[] {
  const found = keys.map((key) => findSetting([...stored, ...(settings ?? [])], key));
  return [...new Set(found)].filter(present).map(pointerTo);
}

/** Settings for the writer of the target release. */
export function proposals(facts: UpgradeFacts, values: Record<string, string | number | boolean>): Change[] {
  return Object.entries(values).map(([key, value]) => propose(upgradedJob(facts), key, value));
}

/** The table's writer, once it runs the new release. */
export function upgradedJob({ settings, target, stored }: UpgradeFacts): TargetJob {
  return { settings: settings ?? [], version: target, tableProperties: stored };
}

/** The settings with which a 1.x writer leaves the table at its version. Hudi 1.0 needs both. */
export const holdVersion = ({ version }: UpgradeFacts) => ({ [AUTO_UPGRADE]: false, [WRITE_VERSION]: version });
