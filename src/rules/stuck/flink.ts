import { pointerTo } from "../../catalog/config.js";
import { defineRule } from "./facts.js";

export const flinkAppendMode = defineRule({
  id: "flink-append-mode",
  about: "a Flink Merge-on-Read table that has nothing to compact",
  symptoms: ["stalled", "no-cleaning"],
  check({ settings }) {
    const having = (key: string, value: string) =>
      settings.findLast((each) => each.key === key && each.value.toUpperCase() === value);
    const [inserts, type] = [having("write.operation", "INSERT"), having("table.type", "MERGE_ON_READ")];
    if (!inserts || !type) return [];
    return {
      severity: "info",
      title: "Flink inserts into Merge-on-Read in append mode, which writes no log files, so nothing is compacted.",
      evidence: [pointerTo(inserts), pointerTo(type)],
      action: "Use clustering to merge small files, or `upsert` if keys repeat.",
    };
  },
});
