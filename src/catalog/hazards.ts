// The settings that can change a table's rows or drop its history. The build refuses a step of the catalog that sets
// one without saying what it can lose. When a rule proposes one, its finding gets the warning that is written here.
import { spellingsOf } from "./config-keys.js";
import { keysOfFlinkOption } from "./flink-options.js";

/** What a change can cost for good, and what must be true before it is made. Both are whole sentences. */
export interface Stakes {
  loss: string;
  precondition: string;
}

export interface Hazard extends Stakes {
  /** Tested against every spelling of a key. One of Flink's options counts as the key that it stands for. */
  keys: RegExp;
  /** The proposed values that are dangerous. Without it, all are. */
  values?: RegExp;
  /** The change is harmless when the current value matches this. */
  safeFrom?: RegExp;
  /** For a number: raising it is harmless. */
  safeToRaise?: true;
  /** The scenario of `fixtures/lab/remedies/` that shows this loss on a real table, for one of the keys. */
  proof: string;
}

/** The index types that look a key up in all partitions. */
export const GLOBAL_INDEX = /^(?:GLOBAL_\w+|RECORD(?:_INDEX)?|HBASE)$/i;

export const HAZARDS: readonly Hazard[] = [
  {
    keys: /^hoodie\.index\.type$/,
    values: GLOBAL_INDEX,
    safeFrom: GLOBAL_INDEX,
    loss: "A global index takes rows with an equal key in other partitions for one row. The next write of such a key deletes or overwrites them.",
    precondition: "Record keys are meant to be unique across the whole table.",
    proof: "global-index",
  },
  {
    keys: /^hoodie\.index\.type$/,
    values: /^(?:SIMPLE|BLOOM|RECORD_LEVEL_INDEX)$/i,
    safeFrom: /^(?:SIMPLE|BLOOM|RECORD_LEVEL_INDEX)$/i,
    loss: "An index that is not global stores a row twice when its partition value changes.",
    precondition: "The index in use is not a global one, or no row ever moves to another partition.",
    proof: "leave-record-index",
  },
  {
    keys: /^hoodie\.index\.type$|^hoodie\.bucket\.index\.(?:num\.buckets|hash\.field)$/,
    values: /^(?!SIMPLE|BLOOM|GLOBAL|RECORD|HBASE)/i,
    loss: "This index does not find the rows that are stored, so updates become duplicates.",
    precondition: "The table is new, or was written with exactly these index settings.",
    proof: "change-bucket-count",
  },
  {
    keys: /^index\.global\.enabled$/,
    loss: "With `true`, a write deletes the row of its key in another partition. With `false`, a row whose partition value changes is stored twice.",
    precondition:
      "Record keys are meant to be unique across the whole table with `true`, and within a partition with `false`.",
    proof: "flink-global-index",
  },
  {
    keys: /^index\.state\.ttl$/,
    values: /^(?!0$|higher$)/,
    loss: "Flink forgets a key that has not been written for so long, and its next update can become a second row.",
    precondition: "No key ever comes again after that time.",
    proof: "flink-forget-keys",
  },
  {
    keys: /\.update\.partition\.path$/,
    loss: "With `true`, a write deletes the row of its key in another partition. With `false`, the row stays in its old partition.",
    precondition: "Record keys are meant to be unique across the whole table.",
    proof: "keep-partition-of-row",
  },
  {
    keys: /^hoodie\.datasource\.write\.operation$|^--op$/,
    values: /^upsert$/i,
    loss: "Rows with an equal key become one row, so rows that share a key on purpose are lost.",
    precondition: "The record key identifies one row.",
    proof: "upsert",
  },
  {
    keys: /^hoodie\.datasource\.write\.operation$|^--op$/,
    values: /^(?:bulk_)?insert$/i,
    loss: "A key that comes again, as when a batch is run twice, is stored twice.",
    precondition: "The source never repeats a key, and no batch is run twice.",
    proof: "insert",
  },
  {
    keys: /^hoodie\.datasource\.write\.operation$|^--op$/,
    values: /overwrite|delete/i,
    loss: "This operation removes the rows that are stored.",
    precondition: "Those rows are meant to go.",
    proof: "replace-damaged-file",
  },
  {
    keys: /\.insert\.(?:dup\.policy|drop\.duplicates)$|^hoodie\.combine\.before\.insert$/,
    values: /^(?:drop|true)$/i,
    loss: "An incoming row whose key is already there is discarded without an error.",
    precondition: "The record key identifies one row, and later versions of a row are not wanted.",
    proof: "drop-duplicates",
  },
  {
    keys: /\.write\.(?:recordkey\.field|partitionpath\.(?:field|urlencode)|keygenerator\.\w+|hive_style_partitioning)$|\.timebased\.(?:output\.|timezone)/,
    loss: "Stored rows whose key or partition path was built in another way are no longer found, so their updates become duplicates.",
    precondition: "The table is new, or its rows were written with this value.",
    proof: "partition-by-plain-values",
  },
  {
    keys: /\.(?:precombine\.field|ordering\.fields|payload\.(?:class|ordering\.field)|record\.merge\.mode)$|^--(?:source-ordering-field|payload-class)$/,
    loss: "It decides which version of a row wins a merge. With another rule, an older version can overwrite a newer one.",
    precondition: "The table is new, or its rows were merged by this rule so far.",
    proof: "change-merge-rule",
  },
  {
    keys: /^hoodie\.clustering\.updates\.strategy$/,
    values: /Allow/,
    loss: "An update commits, and the pending clustering then undoes it when it runs.",
    precondition: "The pending plan is cancelled before it can run.",
    proof: "update-cancels-clustering",
  },
  {
    keys: /^hoodie\.rollback\.using\.markers$/,
    values: /^false$/i,
    loss: "Hudi then rolls back a completed commit too, which deletes that commit's rows.",
    precondition: "The instant to roll back never completed, or its rows can be ingested again.",
    proof: "roll-back-completed-commit",
  },
  {
    keys: /\.failed\.writes(?:\.policy)?$/,
    values: /^EAGER$/i,
    loss: "Each write then rolls back every unfinished write, including one that another job is still making.",
    precondition: "Only one job writes the table.",
    proof: "roll-back-eagerly",
  },
  {
    keys: /^hoodie\.clean(?:er)?\.(?:(?:commits|hours|fileversions)\.retained|policy)$/,
    safeToRaise: true,
    loss: "If this keeps less than before, the next clean deletes older file versions for good. Time travel and incremental reads then reach less far back.",
    precondition: "No query, incremental reader or restore needs the versions that fall outside the new retention.",
    proof: "lower-retention",
  },
  {
    keys: /^hoodie\.(?:clean\.automatic|table\.services\.enabled)$/,
    values: /^true$/i,
    loss: "The first clean deletes for good every file version beyond the retention. Time travel and incremental reads then reach less far back.",
    precondition:
      "No query, incremental reader or restore needs them, and no separate cleaner job is meant to keep more.",
    proof: "turn-cleaner-on",
  },
  {
    keys: /^hoodie\.archive\.beyond\.savepoint$/,
    values: /^true$/i,
    loss: "Queries can skip the rows of archived commits that are newer than a savepoint, and a restore to it is refused.",
    precondition: "No savepoint will be restored, and the release is known to read such a timeline correctly.",
    proof: "release-savepoint-behind-archival",
  },
  {
    keys: /^hoodie\.metadata\.(?:(?:global\.)?record\.(?:level\.)?index\.|index\.[\w.]+\.)?enable$/,
    values: /^false$/i,
    loss: "The next write deletes the index, or the whole metadata table. Rows stay, but building it again takes a scan of the table.",
    precondition: "No other writer and no query depends on it, and all writers get the same setting.",
    proof: "metadata-table-off",
  },
  {
    keys: /^hoodie\.write\.set\.null\.for\.missing\.columns$/,
    values: /^true$/i,
    loss: "An update from a batch that lacks a column overwrites the stored value of that column with null.",
    precondition: "Null is the right value of the missing columns for every row of the batch.",
    proof: "fill-nulls",
  },
  {
    keys: /\.allow\.auto\.evolution\.column\.drop$/,
    values: /^true$/i,
    loss: "The column leaves the table's schema, and every file that is rewritten loses its values for good.",
    precondition: "Nobody needs the column any more.",
    proof: "drop-column",
  },
  {
    keys: /^hoodie\.schema\.on\.read\.enable$/,
    loss: "Once a column has been renamed, dropped or retyped, a reader or writer without schema-on-read gets wrong values or fails.",
    precondition: "Every engine that reads or writes the table supports schema-on-read and keeps it on.",
    proof: "schema-on-read",
  },
  {
    keys: /^hoodie\.skip\.[\w.]+validation$|\.(?:check\.file\.exists|ignoreMissingFiles|ignoreCorruptFiles|allowNonConsecutiveOffsets)$|\.ignore\.failed(?:\.batch)?$/,
    values: /^true$/i,
    loss: "What the check would have stopped now passes without an error, so rows can go missing unnoticed.",
    precondition: "You have seen what fails the check, and can do without it.",
    proof: "skip-missing-files",
  },
  {
    keys: /\.validate$|\.validation\.enabled?$|failOnDataLoss$|^hoodie\.fail\.on\./,
    values: /^false$/i,
    loss: "What the check would have stopped now passes without an error, so rows can go missing unnoticed.",
    precondition: "You have seen what fails the check, and can do without it.",
    proof: "ignore-lost-offsets",
  },
  {
    keys: /^--(?:ignore-)?checkpoint$|auto\.offset\.reset$|\.checkpoint\.(?:key|reset_key|force\.skip)$|\.missing\.checkpoint\.strategy$/,
    loss: "The job skips for good whatever lies between its old position in the source and the new one.",
    precondition: "The source's owner agrees with the new position.",
    proof: "pass-checkpoint",
  },
  {
    keys: /RebaseModeIn(?:Read|Write)$/,
    loss: "Dates before 1582 and timestamps before 1900 shift by up to several days for a reader that assumes the other calendar.",
    precondition: "Every engine that reads or wrote those values uses the calendar that you choose.",
    proof: "choose-parquet-calendar",
  },
];

/** What is at stake when a key goes from `current` (`null` if unknown) to `proposed`, or `null` when nothing is. */
export function findHazard(
  key: string,
  proposed: string,
  current: string | null,
  spellings: readonly string[] = spellingsOf(key),
): Hazard | null {
  const isRaise = proposed === "higher" || (current !== null && Number(proposed) >= Number(current));
  const names = [...spellings, ...keysOfFlinkOption(key)];
  const hazard = HAZARDS.find(
    ({ keys, values }) => names.some((name) => keys.test(name)) && (values?.test(proposed) ?? true),
  );
  if (!hazard || (hazard.safeToRaise && isRaise)) return null;
  return current !== null && hazard.safeFrom?.test(current) ? null : hazard;
}
