// The patterns that throw nothing, as the config and the table's state show them.
import { booleanOf, enumOf, listOf, pointerTo, settingOf, stringOf } from "../../catalog/config.js";
import type { Confidence } from "../../catalog/patterns.js";
import { isAtLeast } from "../../catalog/version.js";
import { present } from "../../core/collections.js";
import type { Pointer } from "../../core/finding.js";
import { driftOf } from "../config/drift.js";
import { guardsInserts } from "../config/facts.js";
import { holds, indexOf, OPERATION } from "./conditions.js";
import { type Claim, claim, type Facts, type PatternMatch } from "./facts.js";

/** A suspect of high confidence is worth a finding by itself. The others only explain a symptom. */
type Detector = (facts: Facts) => PatternMatch | false | null | undefined;

const suspect = (
  id: string,
  confidence: Confidence,
  reasons: Claim[],
  more: Partial<PatternMatch> = {},
): PatternMatch => ({
  id: `HUDI-RCA-${id}`,
  confidence,
  reasons,
  details: {},
  settled: confidence === "high",
  ...more,
});

const allSettings = ({ settings, tableProperties }: Facts) => [...(tableProperties ?? []), ...settings];

function shown(facts: Facts, ...keys: string[]): Pointer[] {
  return keys.flatMap((key) => settingOf(allSettings(facts), key) ?? []).map(pointerTo);
}

/** The fields that the table stores, or else those that the writer asks for. */
function fieldsOf(facts: Facts, stored: string, asked: string): string[] {
  return (
    listOf(allSettings(facts), `hoodie.table.${stored}.fields`) ??
    listOf(facts.settings, `hoodie.datasource.write.${asked}.field`) ??
    []
  );
}

export function driftClaims({ writers, tableProperties }: Facts): Claim[] {
  return driftOf(writers.at(-1) ?? [], tableProperties ?? []).map(({ what, writer, table }) =>
    claim(
      `The writer's ${what} is \`${writer.value}\`, and the table's is \`${table.value}\`.`,
      pointerTo(writer),
      pointerTo(table),
    ),
  );
}

const drift: Detector = (facts) => {
  const claims = driftClaims(facts);
  return claims.length > 0 && suspect("008", "high", claims);
};

const keyEncoding: Detector = (facts) => {
  const keys = [
    "hoodie.datasource.write.keygenerator.class",
    "hoodie.table.keygenerator.class",
    "hoodie.table.keygenerator.type",
  ];
  const complex = keys.some((key) => /complex/i.test(stringOf(allSettings(facts), key) ?? ""));
  const version = facts.hudiVersion?.value ?? null;
  if (!complex || fieldsOf(facts, "recordkey", "recordkey").length !== 1 || isAtLeast(version, "0.14.1") === false)
    return null;
  const text =
    "From 0.14.1, ComplexKeyGenerator encodes a key of one field differently. Rows written before the upgrade no longer match, so updates duplicate them and deletes miss them.";
  return suspect("008", "medium", [claim(text, ...shown(facts, ...keys))], {
    variant: "key-encoding",
    category: "defect",
  });
};

const inserts: Detector = (facts) => {
  const { settings, run, operation } = facts;
  if (!holds("not-upsert", facts) || guardsInserts(settings) || fieldsOf(facts, "recordkey", "recordkey").length === 0)
    return null;
  const text = `The writer uses \`${stringOf(settings, OPERATION)}\` on a table with a record key, so a key that comes again is stored again.`;
  // One load of a table is what bulk_insert is for.
  const repeated =
    !run ||
    run.timeline.operations.filter(({ type, table }) => type === operation?.type && table === operation.table).length >
      1;
  return suspect("013", repeated || facts.symptom ? "high" : "medium", [claim(text, ...shown(facts, OPERATION))]);
};

const pastInserts: Detector = (facts) => {
  const { blindInserts } = facts;
  const evidence = blindInserts.slice(-2).map((time): Pointer => ({ kind: "instant", time }));
  const text = `${blindInserts.length} recent commits are inserts, which store a key again if it comes again.`;
  const keyed = fieldsOf(facts, "recordkey", "recordkey").length > 0;
  return keyed && blindInserts.length > 1 && suspect("013", "medium", [claim(text, ...evidence)]);
};

const movedRows: Detector = (facts) => {
  const text = `The ${indexOf(facts)} index looks within one partition, so a row whose partition value changes is stored twice.`;
  const evidence = shown(
    facts,
    "hoodie.index.type",
    "hoodie.table.partition.fields",
    "hoodie.datasource.write.partitionpath.field",
  );
  const partitioned = fieldsOf(facts, "partition", "partitionpath").length > 0;
  return partitioned && holds("partition-scoped-index", facts) && suspect("013", "low", [claim(text, ...evidence)]);
};

const staleReads: Detector = (facts) => {
  const [queryType, convert] = ["hoodie.datasource.query.type", "spark.sql.hive.convertMetastoreParquet"];
  const mergeOnRead = holds("merge-on-read", facts);
  const stale = (confidence: Confidence, text: string, ...keys: string[]): PatternMatch =>
    suspect("009", confidence, [claim(text, ...shown(facts, ...keys))], { variant: "stale-reads" });
  if (mergeOnRead && enumOf(facts.settings, queryType) === "READ_OPTIMIZED") {
    return stale("high", "The query is read-optimized, so it sees nothing since the last compaction.", queryType);
  }
  if (mergeOnRead)
    return stale(
      "medium",
      "The table is Merge-on-Read, whose `_ro` view lags until each compaction.",
      "hoodie.table.type",
    );
  const bypassed = booleanOf(facts.settings, convert) !== false;
  return (
    bypassed &&
    stale("medium", `Nothing shows \`${convert}=false\`, so Spark may read the files without Hudi.`, convert)
  );
};

const rawTimestamps: Detector = (facts) => {
  const key = "hoodie.datasource.hive_sync.support_timestamp";
  const supported = booleanOf(facts.settings, key);
  const columns = facts.tableColumns ?? facts.incomingColumns ?? [];
  const certain = supported === false && columns.some(({ type }) => type.kind === "timestamp");
  const text = `Without \`${key}=true\`, the catalog has timestamps as numbers of microseconds, which engines read as far-off dates.`;
  return (
    !supported &&
    suspect("009", certain ? "high" : "medium", [claim(text, ...shown(facts, key))], { variant: "wrong-timestamps" })
  );
};

const leakingView: Detector = (facts) => {
  const key = "hoodie.filesystem.view.type";
  const reason = claim("The view spills to disk, which leaks in a driver that runs for days.", ...shown(facts, key));
  return enumOf(facts.settings, key) === "SPILLABLE_DISK" && suspect("023", "low", [reason]);
};

const idleCleaner: Detector = ({ faults, tableChecks, table, evidence }) => {
  const path = table?.location ?? evidence.healthReports[0]?.source;
  const keepsUp = tableChecks.some(({ id, status }) => id === "cleaner" && status === "clear");
  if (path === undefined || !keepsUp || faults?.some(({ pattern }) => pattern === "HUDI-RCA-018")) return null;
  return suspect("037", "medium", [claim("The health check finds the cleaner up to date.", { kind: "file", path })]);
};

const checkpoints: Detector = (facts) => {
  const finding = facts.checkpoints.find(({ id }) => ["rewound", "idle", "frozen"].includes(id));
  return (
    finding && suspect(finding.id === "rewound" ? "012" : "038", "medium", [claim(finding.title, ...finding.evidence)])
  );
};

const DETECTORS = [
  drift,
  inserts,
  pastInserts,
  keyEncoding,
  movedRows,
  staleReads,
  rawTimestamps,
  leakingView,
  idleCleaner,
  checkpoints,
];

export function silentSuspects(facts: Facts): PatternMatch[] {
  return DETECTORS.map((detect) => detect(facts)).filter(present);
}

export function tableSuspects({ faults }: Facts): PatternMatch[] {
  return (faults ?? []).flatMap(({ pattern, summary, evidence }) =>
    pattern ? suspect(pattern.slice(-3), "high", [claim(summary, ...evidence)]) : [],
  );
}
