import { count } from "../../../core/format.js";
import { sampleKeyForms } from "../../../derive/keys/stored-form.js";
import { claim } from "../facts.js";
import type { PatternCode } from "../pattern-code.js";

const STORED_AS = { named: "with the field's name", bare: "as the bare value", both: "in both forms" };

export const complexKeyRefused: PatternCode = {
  ids: ["HUDI-RCA-300"],
  async refine({ table }) {
    const field = table?.properties.recordKeyFields[0];
    if (!table || !field) return {};
    const { forms, files } = await sampleKeyForms(table, field);
    const variant = forms.length > 1 ? "both" : forms[0];
    if (!variant) return {};
    const text = `In ${count(files, "sampled file")}, the key \`${field}\` is stored ${STORED_AS[variant]}.`;
    return { variant, reasons: [claim(text)], settled: true };
  },
};
