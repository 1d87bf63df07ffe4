// Every rule, by the command that runs it. `explain` and `diagnose` learn of a rule from here.

import { ADVICE_TUNABLES } from "./advice/index.js";
import { CHECKPOINT_RULES } from "./checkpoints.js";
import { ALL_CONFIG_RULES } from "./config/index.js";
import { DIAGNOSIS_RULES } from "./diagnosis/index.js";
import { DUPLICATE_RULES } from "./duplicates/index.js";
import { FLINK_RULES } from "./flink/index.js";
import { CHECKS } from "./health/index.js";
import { READ_RULES } from "./reads/index.js";
import { LEDGER_RULES, ROW_BUDGET, ROW_SYMPTOM_RULES } from "./rows/index.js";
import type { RuleInfo } from "./rule.js";
import { schemaRules } from "./schema/index.js";
import { STUCK_RULES } from "./stuck/index.js";
import { UPGRADE_RULES } from "./upgrade/index.js";
import { WASTE_IN_SETTINGS, WASTE_RULES } from "./waste/index.js";

export const RULES_BY_COMMAND: Record<string, readonly RuleInfo[]> = {
  phases: [...LEDGER_RULES, ...ADVICE_TUNABLES, ...READ_RULES],
  diagnose: [
    ...STUCK_RULES,
    ...DIAGNOSIS_RULES,
    ...FLINK_RULES,
    ...ROW_SYMPTOM_RULES,
    ROW_BUDGET,
    ...WASTE_IN_SETTINGS,
  ],
  "table health": [...CHECKS, ...WASTE_RULES],
  "table checkpoints": CHECKPOINT_RULES,
  "table duplicates": DUPLICATE_RULES,
  "config check": ALL_CONFIG_RULES,
  "schema diff": schemaRules,
  upgrade: UPGRADE_RULES,
};

export const ALL_RULES: readonly RuleInfo[] = Object.values(RULES_BY_COMMAND).flat();

export const ruleNamed = (id: string): RuleInfo | undefined => ALL_RULES.find((rule) => rule.id === id);
