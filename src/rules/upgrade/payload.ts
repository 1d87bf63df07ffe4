// How a table's records are merged before an upgrade and after it. Hudi 0.x asks a payload class. The upgrade handlers
// (`SevenToEightUpgradeHandler`, `EightToNineUpgradeHandler`) choose a merge mode in its place, which is not always the same rule.

import { stringOf } from "../../catalog/config.js";
import { asFields, asListOfFields, parseJson } from "../../core/json.js";
import { HUDI_PACKAGE } from "../../readers/hudi/rows/merge-rules.js";
import { isMergeOnRead, reaches, type UpgradeFacts } from "./facts.js";
import { isFrom } from "./releases.js";

export const WRITER_PAYLOAD = "hoodie.datasource.write.payload.class";
export const STORED_PAYLOAD = "hoodie.compaction.payload.class";
export const WRITER_ORDERING = "hoodie.datasource.write.precombine.field";
export const OVERWRITE = "OverwriteWithLatestAvroPayload";
const DEFAULT = "DefaultHoodieRecordPayload";

/** With these, the later write replaces a stored row whatever the ordering values are. */
const BY_COMMIT_TIME = [OVERWRITE, "OverwriteNonDefaultsWithLatestAvroPayload", "AWSDmsAvroPayload"];
/** These compare ordering values for an update, but not for a delete. */
const DELETES_ALWAYS = ["EventTimeAvroPayload", "PartialUpdateAvroPayload"];
const BY_EVENT_TIME = [DEFAULT, ...DELETES_ALWAYS, "PostgresDebeziumAvroPayload", "MySqlDebeziumAvroPayload"];

/** "Late" means with a lower ordering value than the stored row has. */
export interface Merging {
  appliesLateUpdates: boolean;
  appliesLateDeletes: boolean;
  /** Of several rows with one key in a batch. If not, Hudi keeps whichever it meets last. */
  keepsHighestInBatch: boolean;
}

export interface MergeChange {
  before: Merging;
  after: Merging;
  /** The simple name of the payload class that is in use now. */
  payload: string;
  /** Who names that class. With `nobody`, it is the old release's default. */
  namedBy: "table" | "writer" | "nobody";
  /** The ordering field, as the old release takes it. */
  field: string;
}

/** The payload class that the table or its writer names: Hudi's own by their simple names, and others in full. */
export function namedPayload({ table, settings }: UpgradeFacts): Pick<MergeChange, "payload" | "namedBy"> {
  const stored = table.properties.values.get(STORED_PAYLOAD) || null;
  const ofWriter = stringOf(settings ?? [], WRITER_PAYLOAD) || null;
  const payload = (ofWriter ?? stored ?? OVERWRITE).replace(HUDI_PACKAGE, "");
  return { payload, namedBy: stored ? "table" : ofWriter ? "writer" : "nobody" };
}

export const writerNamesPayload = ({ settings }: UpgradeFacts): boolean =>
  Boolean(stringOf(settings ?? [], WRITER_PAYLOAD));

export const isHudiPayload = (payload: string): boolean => [...BY_COMMIT_TIME, ...BY_EVENT_TIME].includes(payload);

/** Whether the upgrade makes a table that merges by commit time merge by its ordering field. */
export const takesEventTimeOrdering = (facts: UpgradeFacts): boolean =>
  namedPayload(facts).payload === OVERWRITE &&
  isMergeOnRead(facts) &&
  facts.table.properties.orderingFields.length > 0 &&
  reaches(facts, 8);

/** `null` when the table has no ordering field, so that only the order of arrival ever counted. */
export async function mergeChange(facts: UpgradeFacts): Promise<MergeChange | null> {
  const { table, current, target, settings } = facts;
  const { payload, namedBy } = namedPayload(facts);
  const from = current[0] as string;
  const declared = table.properties.orderingFields.join(",") || stringOf(settings ?? [], WRITER_ORDERING);
  const field = declared || (!isFrom(from, "1.0.1") && (await hasColumn(facts, "ts")) ? "ts" : null);
  if (field === null) return null;

  const before = merging(facts, from, payload);
  if (!declared && isFrom(target, "1.0.1")) {
    const after = { appliesLateUpdates: true, appliesLateDeletes: true, keepsHighestInBatch: false };
    return { before, after, payload, namedBy, field };
  }
  const takesNewDefault = namedBy === "nobody" && !isFrom(from, "1.0.0") && isFrom(target, "1.0.0");
  const after = merging(facts, target, takesNewDefault || takesEventTimeOrdering(facts) ? DEFAULT : payload);
  // A batch is combined by the writer's own payload class, whatever merge mode the table has been given.
  if (writerNamesPayload(facts)) after.keepsHighestInBatch = merging(facts, target, payload).keepsHighestInBatch;
  return { before, after, payload, namedBy, field };
}

function merging(facts: UpgradeFacts, release: string, payload: string): Merging {
  const isByCommitTime = BY_COMMIT_TIME.includes(payload);
  if (isFrom(release, "1.1.0")) {
    return {
      appliesLateUpdates: isByCommitTime,
      appliesLateDeletes: isByCommitTime,
      keepsHighestInBatch: !isByCommitTime,
    };
  }
  // In 0.x a delete in a log always removes the row of a base file. Hudi 1.0 compares their ordering values, under every payload but one.
  const appliesLateDeletes = isMergeOnRead(facts)
    ? !isFrom(release, "1.0.0") || payload === OVERWRITE
    : isByCommitTime || DELETES_ALWAYS.includes(payload);
  return {
    appliesLateUpdates: isByCommitTime,
    appliesLateDeletes,
    keepsHighestInBatch: payload !== OVERWRITE || !isFrom(release, "1.0.0"),
  };
}

async function hasColumn({ table }: UpgradeFacts, column: string): Promise<boolean> {
  const { fields } = asFields(parseJson((await table.schema())?.schema ?? ""));
  return asListOfFields(fields).some(({ name }) => name === column);
}
