import { booleanOf, enumOf } from "../../../catalog/config.js";
import type { Confidence } from "../../../catalog/patterns.js";
import { quoteSetting } from "../../remedies/sentences.js";
import { holds } from "../conditions.js";
import { claim } from "../facts.js";
import { defineRule, type PatternCode, patternFinding, pointersTo } from "../pattern-code.js";

const ID = "HUDI-RCA-009";
const QUERY_TYPE = "hoodie.datasource.query.type";
const CONVERT = "spark.sql.hive.convertMetastoreParquet";
const SUPPORT_TIMESTAMP = "hoodie.datasource.hive_sync.support_timestamp";
const SYNC = ["hoodie.datasource.hive_sync.enable", "hoodie.datasource.meta.sync.enable"];

const staleReads = defineRule({
  id: "query-misses-writes",
  about: "a query that is set up so that it does not see the newest writes",
  symptoms: ["stale-reads"],
  check(facts) {
    const stale = (confidence: Confidence, text: string, key: string) => [
      patternFinding(ID, confidence, [claim(text, ...pointersTo(facts, key))], { variant: "stale-reads" }),
    ];
    // Spark's settings say nothing of a query that another engine runs.
    const settings = (facts.reader ?? "spark") === "spark" ? facts.settings : [];
    const isMergeOnRead = holds("merge-on-read", facts);
    if (isMergeOnRead && enumOf(settings, QUERY_TYPE) === "READ_OPTIMIZED")
      return stale("high", "The query is read-optimized, so it sees nothing since the last compaction.", QUERY_TYPE);
    const converts = booleanOf(settings, CONVERT);
    if (converts)
      return stale("medium", `With ${quoteSetting(CONVERT, true)}, Spark may read the files without Hudi.`, CONVERT);
    if (isMergeOnRead)
      return stale(
        "low",
        "The table is Merge-on-Read, whose `_ro` view lags until each compaction. Nothing shows which view the query reads.",
        "hoodie.table.type",
      );
    if (converts === false) return [];
    const text = "Nothing shows how the table is queried.";
    return stale("low", text, CONVERT);
  },
});

const rawTimestamps = defineRule({
  id: "timestamps-synced-as-numbers",
  about: "timestamp columns that catalog sync registers as numbers",
  symptoms: ["wrong-timestamps"],
  check(facts) {
    const isSupported = booleanOf(facts.settings, SUPPORT_TIMESTAMP);
    if (isSupported) return [];
    const hasTimestamps = (facts.tableColumns ?? facts.incomingColumns)?.some(({ type }) => type.kind === "timestamp");
    // A config that turns sync on and lacks the key leaves it at its default, which is false.
    const syncsByDefault = facts.hasConfig && SYNC.some((key) => booleanOf(facts.settings, key));
    const isShown = isSupported === false || syncsByDefault;
    const likelihood = isShown && hasTimestamps !== false ? "medium" : "low";
    const isCertain = isSupported === false && hasTimestamps;
    const text = `Without ${quoteSetting(SUPPORT_TIMESTAMP, true)}, the catalog has timestamps as numbers of microseconds, which engines read as far-off dates.`;
    const reason = claim(text, ...pointersTo(facts, SUPPORT_TIMESTAMP));
    return patternFinding(ID, isCertain ? "high" : likelihood, [reason], { variant: "wrong-timestamps" });
  },
});

export const queryWiring: PatternCode = { ids: [ID], rules: [staleReads, rawTimestamps] };
