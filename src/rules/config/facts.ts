import { allNamesForKey, bareKey, pointersToKeys } from "../../catalog/config.js";
import type { Stakes } from "../../catalog/hazards.js";
import type { Engine } from "../../catalog/ladders.js";
import type { Change, Pointer } from "../../core/finding.js";
import type { Setting } from "../../core/setting.js";
import { lastOfEachKey } from "../../core/setting.js";
import { propose as proposeFor, type TargetJob } from "../remedies/job.js";
import { combinedStakes } from "../remedies/review.js";
import { rulesOver } from "../rule.js";

export interface ConfigFacts {
  /** One writer's settings, in order. A key that is not among them is unknown. */
  settings: readonly Setting[];
  /** Keys that the writer's code sets to something that the evidence does not show. */
  unresolved?: readonly Setting[];
  /** The Spark session's changed settings, where an event log shows them. Those that reach the write are in `settings` too. */
  session?: readonly Setting[];
  /** What the table's `hoodie.properties` holds. */
  tableProperties: readonly Setting[] | null;
  /** The writer's Hudi version. */
  version: string | null;
  /** Set where other evidence shows the engine. Without it, an option that only Flink has shows that it is Flink. */
  engine?: Engine | null;
  /** Set for a Flink job whose options were given as a file, and not only worked out from its log. */
  hasWholeConfig?: boolean;
  /** HoodieStreamer's flags, where the evidence has its command line. */
  streamerFlags?: TargetJob["streamerFlags"];
}

export const defineRule = rulesOver<ConfigFacts>();

export const TABLE_TYPE = "hoodie.datasource.write.table.type";
export const RECORD_KEY = "hoodie.datasource.write.recordkey.field";
export const PARTITION = "hoodie.datasource.write.partitionpath.field";
export const ORDERING = "hoodie.datasource.write.precombine.field";
export const KEY_GENERATOR = "hoodie.datasource.write.keygenerator.class";
export const OPERATION = "hoodie.datasource.write.operation";
export const INDEX = "hoodie.index.type";
export const REFUSED = "Hudi refuses to start the write.";

/** One setting for each key that the writer names, whether or not its value is known. */
export const namedKeys = ({ settings, unresolved = [] }: ConfigFacts): Setting[] =>
  lastOfEachKey([...unresolved, ...settings]);

export function isSet(facts: ConfigFacts, key: string): boolean {
  const spellings = allNamesForKey(key);
  return namedKeys(facts).some((setting) => spellings.includes(bareKey(setting.key)));
}

/** Pointers to those of the keys that are set. */
export const shown = ({ settings }: ConfigFacts, ...keys: string[]): Pointer[] => pointersToKeys(settings, keys);

export const propose = (facts: ConfigFacts, key: string, value: string): Change[] => [proposeFor(facts, key, value)];

/** A setting that was ignored takes effect once its key is put right. This is what that can lose, given the right keys. */
export const stakesOfHeeding = (facts: ConfigFacts, corrected: readonly Setting[]): Stakes | null =>
  combinedStakes(corrected.map(({ key, value }) => proposeFor(facts, bareKey(key), value.trim())));
