import { describeLookalikes } from "../../derive/keys/lookalikes.js";
import { defineRule, instantPointer, named } from "./facts.js";

export const keysLookAlike = defineRule({
  id: "keys-look-alike",
  about: "keys that differ only in white space, leading zeros or a final .0",
  symptoms: ["duplicates", "not-updated"],
  async check({ keys, recordRules }) {
    if (!keys?.lookalikes) return [];
    const { commit } = keys.lookalikes.example[1];
    const field = named("record key", (await recordRules()).keyFields);
    // Proof: change-form-of-key
    return {
      severity: "warning",
      rows: keys.lookalikes.keys,
      title: describeLookalikes(keys.lookalikes),
      detail: `Hudi compares the ${field} as text, so an update under the other form is inserted as a new row.${commit ? ` Commit ${commit} wrote the later form of one such key.` : ""}`,
      action: `If both forms mean one record, convert the ${field} to one form in the job.`,
      loss: "Rows that are stored under the other form stay, and an update of one adds a second row.",
      precondition: "Those rows are written anew under the form that you keep, and then deleted under the other.",
      evidence: commit ? [instantPointer(commit)] : [],
    };
  },
});
