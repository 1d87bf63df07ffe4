// Changes in which version of a record wins. None of them throws, and a test that only sends newer rows sees none of them.
import { enumOf, stringOf } from "../../catalog/config.js";
import { releaseLine } from "../../catalog/version.js";
import { missingEvidence, notApplicable, type Outcome } from "../rule.js";
import {
  defineRule,
  holdVersion,
  isMergeOnRead,
  isUnknown,
  proposals,
  reaches,
  shown,
  type UpgradeFacts,
  type UpgradeObservation,
} from "./facts.js";
import {
  isHudiPayload,
  type MergeChange,
  mergeChange,
  namedPayload,
  OVERWRITE,
  STORED_PAYLOAD,
  takesEventTimeOrdering,
  WRITER_ORDERING,
  WRITER_PAYLOAD,
  writerNamesPayload,
} from "./payload.js";
import { isFrom } from "./releases.js";

const OVERWRITE_CLASS = `org.apache.hudi.common.model.${OVERWRITE}`;
const MERGE_MODE = "hoodie.write.record.merge.mode";

const BY_TWO_RULES =
  " The payload class that the writer names still decides when an upsert rewrites a small base file, so the result then depends on where the row is written.";

type Description = Omit<UpgradeObservation, "effect" | "severity" | "evidence">;

/** Makes a rule's `check` from the words for one change, which are `false` when that change does not happen. */
const whenMergingChanges =
  (describe: (change: MergeChange, facts: UpgradeFacts) => Description | false) =>
  async (facts: UpgradeFacts): Promise<Outcome<UpgradeObservation>> => {
    if (!isFrom(facts.target, "1.0.0") || facts.version >= 9)
      return notApplicable("these releases merge by the same rules");
    if (facts.writer.flink) return missingEvidence("needs a trial with Flink, which merges by code of its own");
    if (isUnknown(facts, WRITER_PAYLOAD)) return missingEvidence(`needs the value of \`${WRITER_PAYLOAD}\``);
    if (!isHudiPayload(namedPayload(facts).payload))
      return missingEvidence("needs a trial with your own payload class");
    const change = await mergeChange(facts);
    const description = change && describe(change, facts);
    if (!description) return [];
    const isAssumed = change.namedBy === "nobody" && facts.settings === null;
    return {
      effect: "changes",
      severity: "warning",
      evidence: shown(facts, STORED_PAYLOAD, WRITER_PAYLOAD, "hoodie.table.precombine.field"),
      ...description,
      ...(isAssumed && { unconfirmed: true, title: `Unless the writer names a payload class, ${description.title}` }),
    };
  };

export const lateUpdates = defineRule({
  id: "late-updates",
  about: "a change in whether an update with a lower ordering value replaces the stored row",
  check: whenMergingChanges(({ before, after, field, namedBy }, facts) => {
    if (before.appliesLateUpdates === after.appliesLateUpdates) return false;
    if (after.appliesLateUpdates) {
      return {
        title: `Hudi ${facts.target} will let an update with a lower \`${field}\` overwrite the stored row, where today it is ignored.`,
        detail: `The table names no ordering field. The old release takes \`ts\` by default, and Hudi ${facts.target} takes none.`,
        action: "Name the field in the writer's settings.",
        changes: proposals(facts, { [WRITER_ORDERING]: field }),
        // Proof: test/rules/upgrade/trials.test.ts
        loss: "An update with a lower value in that field is dropped, as it is today.",
        precondition: `\`${field}\` is meant to order the versions of a record.`,
      };
    }
    const title = `Hudi ${facts.target} will ignore an update or a delete whose \`${field}\` is lower than the stored row's, where today the later write wins.`;
    const harmless = `If \`${field}\` never goes down for a key, or the higher value should win, nothing is needed.`;
    const stakes = {
      // Proof: test/rules/upgrade/trials.test.ts
      loss: `An update with a lower \`${field}\` overwrites the stored row, as it does today. Of several rows with one key in a batch, Hudi then keeps any one, and no longer that with the highest \`${field}\`.`,
      precondition: "Each batch holds one row for each key.",
    };
    if (namedBy === "nobody") {
      return {
        title,
        detail: `No payload class is named, and the default changes from ${OVERWRITE} to one that compares ordering values.`,
        action: `${harmless} To keep today's rule, name the old payload class on every writer.`,
        changes: proposals(facts, { [WRITER_PAYLOAD]: OVERWRITE_CLASS }),
        ...stakes,
        precondition: `No writer names another payload class today. ${stakes.precondition}`,
      };
    }
    return {
      title,
      detail: `The upgrade gives a Merge-on-Read table with ${OVERWRITE} and an ordering field the merge mode EVENT_TIME_ORDERING. Asking for COMMIT_TIME_ORDERING does not stop that, and fails the second write.${writerNamesPayload(facts) ? BY_TWO_RULES : ""}`,
      action: `${harmless} To keep today's rule, hold the table at its version on every writer.`,
      changes: proposals(facts, holdVersion(facts)),
      ...stakes,
    };
  }),
});

export const lateDeletes = defineRule({
  id: "late-deletes",
  about: "a change in whether a delete with a lower ordering value removes the stored row",
  check: whenMergingChanges(({ before, after, field }, { target }) => {
    const isCovered = before.appliesLateUpdates !== after.appliesLateUpdates;
    if (isCovered || before.appliesLateDeletes === after.appliesLateDeletes) return false;
    const lateDelete = `a delete whose \`${field}\` is lower than the stored row's`;
    const detail = "This concerns a row that is marked as deleted within an upsert, as with `_hoodie_is_deleted`.";
    return after.appliesLateDeletes
      ? {
          title: `Hudi ${target} will apply ${lateDelete}, where today it is ignored.`,
          detail,
          action: "If deletes can arrive out of order, drop those that are older than their row before you write them.",
        }
      : {
          title: `Hudi ${target} will ignore ${lateDelete}, where today it removes the row.`,
          detail,
          action: `Give each delete a \`${field}\` that is at least that of the row, such as the time of the delete.`,
        };
  }),
});

export const batchOrder = defineRule({
  id: "order-within-batch",
  about: "a change in which of a batch's rows with one key is kept",
  check: whenMergingChanges(
    ({ before, after, field }, { target }) =>
      before.keepsHighestInBatch &&
      !after.keepsHighestInBatch && {
        title: `Hudi ${target} will keep any one of a batch's rows that share a key, where today it keeps the one with the highest \`${field}\`.`,
        detail:
          "The table merges by commit time, and under that rule the new release no longer compares ordering values within a batch.",
        action: `If a batch can hold a key twice, as change data does, keep only the row with the highest \`${field}\` before you write it.`,
      },
  ),
});

export const loggedUpdatesUndone = defineRule({
  id: "logged-updates-undone",
  about: "updates in log files that Hudi 1.0 merges by another rule than the one they were written under",
  async check(facts) {
    const { target } = facts;
    if (!takesEventTimeOrdering(facts) || isFrom(target, "1.1.0")) return [];
    const { tallies, coverage } = await facts.survey();
    const sawAll = tallies.length > 0 && coverage.partitionsListed === coverage.partitions;
    if (sawAll && tallies.every(({ mostLogs }) => mostLogs === 0)) return [];
    const [field] = facts.table.properties.orderingFields;
    return {
      effect: "changes",
      severity: "critical",
      title: `Hudi ${target} will undo each update that is still in a log file and has a lower \`${field}\` than the row that it replaced.`,
      detail: "Queries show such an update today. After the upgrade they show the earlier row again.",
      evidence: shown(facts, STORED_PAYLOAD, "hoodie.table.precombine.field"),
      // Proof: test/rules/upgrade/trials.test.ts
      action: `Unless \`${field}\` never goes down for a key, compact every file group with the old release first, or go straight to 1.1.1 or later.`,
    };
  },
});

/** The ordering fields that table version 9 stores for each of Debezium's payloads, whatever the table had before. */
const DEBEZIUM_ORDERING = new Map([
  ["PostgresDebeziumAvroPayload", "_event_lsn"],
  ["MySqlDebeziumAvroPayload", "_event_bin_file,_event_pos"],
]);

export const secondWriteConflict = defineRule({
  id: "conflict-after-upgrade",
  about: "a writer's setting that contradicts what the upgrade stores, so that the second write fails",
  check(facts) {
    const { table, settings, target } = facts;
    const { payload } = namedPayload(facts);
    const title = (what: string): string =>
      `The second write of Hudi ${target} will fail with \`Config conflict\`, because the first stores ${what}.`;
    const stored = DEBEZIUM_ORDERING.get(payload);
    const asked =
      settings && !isUnknown(facts, WRITER_ORDERING)
        ? stringOf(settings, WRITER_ORDERING)
        : table.properties.orderingFields.join(",");
    if (stored && asked && asked !== stored && reaches(facts, 9)) {
      return {
        effect: "fails",
        severity: "critical",
        title: title(`\`${stored}\` as the ordering field in place of \`${asked}\``),
        detail: `The upgrade does that for every table with ${payload}.${settings ? "" : " A writer that names no ordering field is not affected."}`,
        evidence: shown(facts, STORED_PAYLOAD, WRITER_PAYLOAD, WRITER_ORDERING),
        action: "Change the writer's ordering field after the first write, and not before, when it would conflict too.",
        changes: proposals(facts, { [WRITER_ORDERING]: stored }),
        // Proof: test/rules/upgrade/trials.test.ts
        loss: `Rows are then ordered by \`${stored}\`, which is what the upgrade has already chosen.`,
        precondition: "The table is at version 9.",
        ...(!settings && { unconfirmed: true }),
      };
    }
    if (!takesEventTimeOrdering(facts) || enumOf(settings ?? [], MERGE_MODE) !== "COMMIT_TIME_ORDERING") return [];
    return {
      effect: "fails",
      severity: "critical",
      title: title("the merge mode EVENT_TIME_ORDERING, and the writer asks for COMMIT_TIME_ORDERING"),
      evidence: shown(facts, MERGE_MODE, STORED_PAYLOAD),
      action: "Leave the merge mode to the table. To go on merging by commit time, hold the table at its version.",
      changes: proposals(facts, { [MERGE_MODE]: "unset" }),
    };
  },
});

/** A column that each of these payloads reads from every record. */
const COLUMN_OF_PAYLOAD = new Map([
  ["AWSDmsAvroPayload", "Op"],
  ["PostgresDebeziumAvroPayload", "_event_lsn"],
]);

/** The release lines that leave such a column out of the merge when a query does not select it. */
const LINES_THAT_DROP_IT = ["1.0", "1.1"];

export const queryBeforeUpgrade = defineRule({
  id: "query-before-upgrade",
  about: "a query of the new release that fails on the table until it is upgraded",
  check(facts) {
    const { payload } = namedPayload(facts);
    const column = COLUMN_OF_PAYLOAD.get(payload);
    if (
      !column ||
      !isMergeOnRead(facts) ||
      facts.version >= 8 ||
      !LINES_THAT_DROP_IT.includes(releaseLine(facts.target) ?? "")
    )
      return [];
    return {
      effect: "fails",
      severity: "warning",
      title: `While the table is at version ${facts.version}, a snapshot query of Hudi ${facts.target} fails if it does not select \`${column}\`, which ${payload} reads.`,
      detail: `The error is \`Not a valid schema field: ${column}\`, and it comes only from file groups that have log files.`,
      evidence: shown(facts, STORED_PAYLOAD),
      action:
        "Go to 1.2.0, which reads such a table. Or move the readers and the writer together, since these queries work once the table is upgraded.",
    };
  },
});
