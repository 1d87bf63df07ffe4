import { booleanOf, stringOf } from "../../catalog/config.js";
import { present } from "../../core/collections.js";
import { defineRule, propose, shown } from "./facts.js";

export const sparkSettings = defineRule({
  id: "spark-settings",
  about: "Spark settings that Hudi refuses or is unsafe under",
  check: (facts) =>
    [
      stringOf(facts.settings, "spark.serializer")?.endsWith("JavaSerializer") && {
        severity: "critical" as const,
        title: "Hudi's Spark writer needs the Kryo serializer.",
        evidence: shown(facts, "spark.serializer"),
        changes: propose(facts, "spark.serializer", "org.apache.spark.serializer.KryoSerializer"),
      },
      booleanOf(facts.settings, "spark.speculation") && {
        severity: "warning" as const,
        title:
          "With speculation, two attempts of a task write the same file group, and the loser's file can outlive the commit.",
        evidence: shown(facts, "spark.speculation"),
        changes: propose(facts, "spark.speculation", "false"),
      },
    ].filter(present),
});
