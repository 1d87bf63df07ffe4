// What the pasted result of the query that compares a batch with its table shows.
import { present } from "../../core/collections.js";
import { count, number } from "../../core/format.js";
import { notApplicable } from "../rule.js";
import { defineRule, named, RAISING_ORDERING, type RowFinding } from "./facts.js";

export const batchAgainstTable = defineRule({
  id: "batch-differs-from-table",
  about: "rows of a batch that the table lacks, or has in another version, by the result of the printed query",
  symptoms: ["missing-rows", "not-updated"],
  async check({ batch, symptom, recordRules }) {
    if (!batch) return notApplicable("No result of the query was given.");
    const { keyFields, orderingFields, ordersAsText } = await recordRules();
    const field = named("ordering field", orderingFields);
    const ofKeys = (keys: number): string => `${number(keys)} of the batch's ${count(batch.batch_keys, "key")}`;
    const repeats = batch.batch_rows - batch.batch_keys;
    const asksForRows = symptom === "missing-rows";
    const findings = [
      repeats > 0 && {
        rows: asksForRows ? repeats : 0,
        title: `The batch has ${count(batch.batch_rows, "row")} but only ${count(batch.batch_keys, "value")} of the ${named("record key", keyFields)}, so an upsert drops ${number(repeats)}.`,
        detail: "Hudi deduplicates a batch to one row for each key, and keeps the one with the highest ordering value.",
        action:
          "If those rows are different records, the key is too short: load a new table with a key that also has the columns that tell them apart.",
      },
      batch.not_in_table > 0 && {
        rows: asksForRows ? batch.not_in_table : 0,
        title: `The table lacks ${ofKeys(batch.not_in_table)}.`,
        detail:
          "Either the write never committed, or those rows were marked as deletes, or a later write removed them.",
        action: "Run this again with the table, or a copy of its `.hoodie` folder, whose commits show which it was.",
      },
      batch.stored_higher > 0 && {
        rows: asksForRows ? 0 : batch.stored_higher,
        title: `For ${ofKeys(batch.stored_higher)}, the ${field} is lower in the batch than in the table, so the stored rows win.`,
        detail: `Hudi keeps the version with the higher value.${ordersAsText === false ? "" : " If the field is a string it is compared as text, where `10` is lower than `9`."}`,
        // Proof: write-batch-again
        action:
          "If no later batch has changed those keys and this one is the newer data, find why its values are lower, such as another unit, time zone or text format, and write it again with higher ones.",
        ...RAISING_ORDERING,
      },
      batch.stored_lower > 0 && {
        rows: asksForRows ? 0 : batch.stored_lower,
        title: `For ${ofKeys(batch.stored_lower)}, the table has an older version, although the batch's ${field} is higher.`,
        detail:
          "So these did not lose on ordering. The write never committed, or was set to drop stored keys, or an older batch was written over it.",
        action: "Run this again with the table and the job's event log, which show which it was.",
      },
    ];
    return findings.filter(present).map((finding): RowFinding => ({ severity: "critical", evidence: [], ...finding }));
  },
});
