import { ADVICE_FLOOR, ADVICE_RULES } from "../../rules/advice/index.js";
import { configRules } from "../../rules/config/index.js";
import { CHECKS } from "../../rules/health/index.js";
import type { Threshold } from "../../rules/rule.js";
import { schemaRules } from "../../rules/schema/index.js";
import { STUCK_RULES } from "../../rules/stuck/index.js";
import { CHECKPOINT_RULES } from "../table/checkpoints/findings.js";
import type { RuleTopic } from "./topics.js";

interface Described {
  id: string;
  about: string;
  thresholds?: Record<string, Threshold>;
}

const FAMILIES: [command: string, rules: readonly Described[]][] = [
  ["phases", [...ADVICE_RULES, ADVICE_FLOOR]],
  ["diagnose", STUCK_RULES],
  ["table health", CHECKS.map(({ name, ...check }) => ({ id: name, ...check }))],
  ["table checkpoints", CHECKPOINT_RULES],
  ["config check", configRules],
  ["schema diff", schemaRules],
];

export function ruleTopics(): RuleTopic[] {
  return FAMILIES.flatMap(([command, rules]) =>
    rules.map(({ id, about, thresholds = {} }) => ({
      kind: "rule",
      id,
      title: about,
      command,
      thresholds: Object.entries(thresholds).map(([name, { value, why }]) => ({ name, value, why })),
    })),
  );
}
