// The few columns that are ever read from a data file, and how their values make a version of a record.
import { InputError } from "../../../core/errors.js";
import type { TableProperties } from "../model.js";
import type { MergeRules, RecordVersion } from "./merge-rules.js";
import { keyText } from "./parquet-column.js";
import type { Ordering, Scalar } from "./values.js";

export const KEY_COLUMN = "_hoodie_record_key";
export const COMMIT_COLUMN = "_hoodie_commit_time";
const DELETED_COLUMN = "_hoodie_is_deleted";
/** Flink's change log mode writes it. `D` is a delete, and `-U` the old half of an update. */
const OPERATION_COLUMN = "_hoodie_operation";

export const hasMetaColumns = ({ values }: TableProperties): boolean =>
  values.get("hoodie.populate.meta.fields")?.toLowerCase() !== "false";

export class KeyColumns {
  /** The meta column, or the record key's own fields in a table that has none. */
  readonly key: string[];
  readonly ordering: string[];
  /** What is read from a data block, in the order that `logRecord` takes. */
  readonly ofLogRecord: string[];
  readonly #marker: string | undefined;

  constructor(properties: TableProperties, { orderingFields, deleteMarker }: MergeRules) {
    this.key = hasMetaColumns(properties) ? [KEY_COLUMN] : properties.recordKeyFields;
    if (this.key.length === 0) {
      throw new InputError("The table has neither meta columns nor a record key field, so its rows have no keys.");
    }
    this.ordering = orderingFields;
    this.#marker = deleteMarker?.value;
    this.ofLogRecord = [DELETED_COLUMN, OPERATION_COLUMN, deleteMarker?.field ?? "", ...this.key, ...this.ordering];
  }

  /** Several fields make a key as Hudi's `ComplexKeyGenerator` does. */
  keyFrom(values: readonly Scalar[], first = 0): string {
    if (this.key.length === 1) return keyText(values[first]);
    return this.key.map((field, index) => `${field}:${values[first + index] ?? "__null__"}`).join(",");
  }

  orderingFrom(values: readonly Scalar[], first = 0): Ordering {
    return this.ordering.length > 1 ? values.slice(first) : (values[first] ?? null);
  }

  logRecord(values: readonly Scalar[], commit: string): RecordVersion {
    const [isDeleted, operation, marker] = values;
    const isMarked =
      isDeleted === true ||
      operation === "D" ||
      operation === "-U" ||
      (marker !== null && String(marker) === this.#marker);
    return {
      key: this.keyFrom(values, 3),
      commit,
      ordering: this.orderingFrom(values, 3 + this.key.length),
      deletes: isMarked && "marked",
      position: null,
    };
  }
}
