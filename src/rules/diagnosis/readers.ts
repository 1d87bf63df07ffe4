// Why a query may not see a table's newest writes. That depends on the engine that reads, which the writer's logs and
// settings do not show.

import { findSetting } from "../../catalog/config.js";
import { present } from "../../core/collections.js";
import { holds } from "../failures/conditions.js";
import type { Facts } from "../failures/facts.js";
import { type DiagnosisFinding, defineRule } from "../failures/pattern-code.js";
import { askForSnapshot, otherJob, proposeInWords } from "../remedies/sentences.js";

interface Reader {
  name: string;
  /** Words that only a text from this engine, or about it, has. */
  sign: RegExp;
  advice: string;
  /** What to add unless the table is known to be Copy-on-Write. */
  mergeOnRead: string;
}

const CONVERTS = "spark.sql.hive.convertMetastoreParquet";
const USE_THE_SNAPSHOT = "For Merge-on-Read, query the `_rt` table, since `_ro` shows updates only after a compaction.";

/** Athena is built on Trino and Presto and prints their messages, so it comes before them. */
const readers = (): Reader[] => [
  {
    name: "Athena",
    sign: /\bathena\b/i,
    advice:
      "Run `SHOW PARTITIONS name`. Athena reads only the partitions that the Glue catalog lists, so one that is missing needs Hudi's catalog sync or `ALTER TABLE ADD PARTITION`. A table that a crawler made as plain Parquet shows old copies of rows too.",
    mergeOnRead: USE_THE_SNAPSHOT,
  },
  {
    name: "Trino",
    sign: /\btrino\b/i,
    advice:
      'Query through a catalog of the Hudi connector, and see that `SELECT * FROM "name$timeline"` has the newest commit. A new partition must have been synced to the metastore.',
    mergeOnRead:
      "The connector that comes with Trino reads only the base files of a Merge-on-Read table, so an update shows once it is compacted. Check compaction with `hudi-rca table health`.",
  },
  {
    name: "Presto",
    sign: /\bpresto(?:db|sql)?\b/i,
    advice:
      "Run `SHOW CREATE TABLE` in Hive, and see that the input format is Hudi's. A new partition must have been synced to the metastore, and Presto's caches of the metastore and of file listings must have expired.",
    mergeOnRead: USE_THE_SNAPSHOT,
  },
  {
    name: "Hive",
    sign: /\bbeeline\b|\bhive\.(?:input\.format|compute\.query)|org\.apache\.hadoop\.hive\.ql\.exec\.|^hive[^>\n]{0,80}> |^\d: jdbc:hive2:/im,
    advice:
      "Run `SET hive.input.format=org.apache.hudi.hadoop.hive.HoodieCombineHiveInputFormat` before the query. For a count, also run `SET hive.compute.query.using.stats=false`, since Hudi does not update Hive's statistics.",
    mergeOnRead: USE_THE_SNAPSHOT,
  },
  {
    name: "Spark",
    sign: /\bspark\.read\b|^spark-sql[^>\n]{0,80}> /m,
    advice:
      'Run `REFRESH TABLE name`, or load the DataFrame again, since a session keeps its list of files. Read with `format("hudi")`, and never as Parquet.' +
      proposeInWords(
        otherJob(),
        { [CONVERTS]: "false" },
        (setting) => ` For a table that Hive sync made, set ${setting}.`,
      ),
    mergeOnRead: `For Merge-on-Read, query the snapshot: ${askForSnapshot()}.`,
  },
];

const KEYS_OF_SPARK_QUERIES = ["hoodie.datasource.query.type", CONVERTS];

function readerInUse({ evidence, settings, run, reader }: Facts): Reader | undefined {
  if (reader) return readers().find(({ name }) => name.toLowerCase() === reader);
  // A writer's log can name any engine in its class path or its sync settings.
  const texts = evidence.logs.filter(({ kind, engine }) => kind === "trace" || engine === "hive" || engine === "trino");
  const named = readers().find(({ sign }) => texts.some(({ excerpt }) => sign.test(excerpt)));
  const onlyQueries = run?.timeline.operations.length && run.timeline.operations.every(({ kind }) => kind === "query");
  const isSpark = onlyQueries || KEYS_OF_SPARK_QUERIES.some((key) => findSetting(settings, key));
  return named ?? (isSpark ? readers().find(({ name }) => name === "Spark") : undefined);
}

export const readerMissesWrites = defineRule({
  id: "reader-may-miss-writes",
  about: "what to check in the engine that runs a query whose results are stale",
  needs: ["symptom"],
  symptoms: ["stale-reads"],
  check(facts) {
    // A config that does not name the table's type may be the query's, and so does not show Copy-on-Write.
    const showsType = facts.tableProperties || findSetting(facts.settings, "hoodie.datasource.write.table.type");
    const mayHaveLogs = !showsType || holds("merge-on-read", facts) !== false;
    const tableFirst = facts.table
      ? "First see with `hudi-rca table timeline` that the write committed."
      : "First add the table's path, to see whether the write committed and whether the table itself hides it.";
    const finding = (title: string, action: string): DiagnosisFinding => ({
      severity: "info",
      unconfirmed: true,
      title,
      evidence: [],
      action,
    });
    const adviceFor = ({ advice, mergeOnRead }: Reader): string =>
      [mayHaveLogs && mergeOnRead, advice].filter(present).join(" ");
    const reader = readerInUse(facts);
    if (reader)
      return finding(
        `The query runs in ${reader.name}, which may not be reading the newest writes.`,
        `${tableFirst} ${adviceFor(reader)}`,
      );
    return [
      finding(
        "Why the query is stale depends on the engine that runs it, and the evidence does not show which that is.",
        `${tableFirst} Then follow the line for your engine, or name it with \`--reader\`.`,
      ),
      ...readers()
        .toReversed()
        .map((each) => finding(`If the query runs in ${each.name}:`, adviceFor(each))),
    ];
  },
});
