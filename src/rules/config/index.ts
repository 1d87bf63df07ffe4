import { isFlinkJob } from "../remedies/job.js";
import type { Rule } from "../rule.js";
import { concurrencyMode, ineffectiveLock } from "./concurrency.js";
import { tableDrift } from "./drift.js";
import type { ConfigFacts } from "./facts.js";
import * as flinkKeys from "./flink-keys.js";
import * as flinkServices from "./flink-services.js";
import * as indexing from "./indexing.js";
import { keyNotInRelease, renamedKey, sessionSetting, setTwice, sparkPrefix, unknownKey } from "./keys.js";
import * as services from "./services.js";
import { sparkSettings } from "./spark.js";
import { badValue } from "./values.js";

export { type Drift, findDrift } from "./drift.js";
export type { ConfigFacts } from "./facts.js";

/** The rules for any writer but Flink. */
export const configRules: readonly Rule<ConfigFacts>[] = [
  tableDrift,
  badValue,
  unknownKey,
  keyNotInRelease,
  sparkPrefix,
  sessionSetting,
  setTwice,
  concurrencyMode,
  ineffectiveLock,
  ...Object.values(services),
  ...Object.values(indexing),
  sparkSettings,
  renamedKey,
];

const FLINK_OPTION_RULES = [...Object.values(flinkKeys), ...Object.values(flinkServices)];
/**
 * These rules are skipped for Flink. Flink ignores the keys that they check, and the rule `flink-ignores-key` reports
 * that.
 */
const SPARK_RULES = [sparkPrefix, sessionSetting, sparkSettings, indexing.recordIndexNotBuilt];

export const ALL_CONFIG_RULES: readonly Rule<ConfigFacts>[] = [...configRules, ...FLINK_OPTION_RULES];

/** The rules for the engine that the writer runs on. */
export const rulesForWriter = (facts: ConfigFacts): readonly Rule<ConfigFacts>[] =>
  isFlinkJob(facts) ? ALL_CONFIG_RULES.filter((rule) => !SPARK_RULES.includes(rule)) : configRules;
