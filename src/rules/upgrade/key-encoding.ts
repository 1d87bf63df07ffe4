// ComplexKeyGenerator with one key field. Hudi 0.14.1 to 1.0.2 store its key as `7`, and all other releases as `id:7`
// (HUDI-7001). An upsert in one form does not find a row that is stored in the other.

import { booleanOf, stringOf } from "../../catalog/config.js";
import { compareVersions, parseVersion, releaseLine } from "../../catalog/version.js";
import { count } from "../../core/format.js";
import { type KeyEncoding, sampleKeyForms } from "../../derive/keys/stored-form.js";
import { type ProposedValues, quoteSetting, reviewInWords } from "../remedies/sentences.js";
import { notApplicable } from "../rule.js";
import {
  defineRule,
  holdVersion,
  proposals,
  shown,
  type UpgradeFacts,
  type UpgradeObservation,
  upgradedJob,
} from "./facts.js";
import { isFrom, releaseSpan } from "./releases.js";

const VALIDATION = "hoodie.write.complex.keygen.validation.enable";
const BARE_ENCODING = "hoodie.write.complex.keygen.new.encoding";
const GENERATOR_CLASS = "hoodie.table.keygenerator.class";
const GENERATOR_TYPE = "hoodie.table.keygenerator.type";
const WRITER_GENERATOR = "hoodie.datasource.write.keygenerator.class";

/** Hudi 1.1.1 names these as the releases of each older line that have the check and the choice of form too. */
const FIRST_PATCH_WITH_CHOICE: Record<string, number> = { "0.14": 2, "0.15": 1, "1.0": 3 };

function hasChoice(release: string): boolean {
  const firstPatch = FIRST_PATCH_WITH_CHOICE[releaseLine(release) ?? ""];
  return firstPatch === undefined ? isFrom(release, "1.1.0") : (parseVersion(release)?.patch ?? 0) >= firstPatch;
}

function formWritten({ target, nextVersion, settings }: UpgradeFacts): KeyEncoding {
  if (!hasChoice(target)) return compareVersions(target, "0.14.1") >= 0 ? "bare" : "named";
  return nextVersion < 9 && booleanOf(settings ?? [], BARE_ENCODING) ? "bare" : "named";
}

function usesComplexGenerator({ stored, settings }: UpgradeFacts): boolean {
  const generator =
    stringOf(stored, GENERATOR_TYPE) ?? stringOf(stored, GENERATOR_CLASS) ?? stringOf(settings ?? [], WRITER_GENERATOR);
  return /^(?:COMPLEX(?:_AVRO)?|org\.apache\.hudi\.keygen\.Complex(?:Avro)?KeyGenerator)$/.test(generator ?? "");
}

type Remedy = Pick<UpgradeObservation, "action" | "changes" | "loss" | "precondition">;

const spelled = (form: KeyEncoding, field: string): string =>
  form === "named" ? `\`${field}:<value>\`` : "the bare value";

const formQuery = (field: string): string =>
  `\`select instr(_hoodie_record_key, '${field}:') = 1 as named, count(*) from your_table group by 1\``;

function wayRound(facts: UpgradeFacts, forms: KeyEncoding[], field: string): Remedy {
  const { target } = facts;
  const rewrite = `copy the rows into a new table with Hudi ${target}`;
  if (forms.length > 1) {
    return {
      action: `No setting suits both forms. Run \`hudi-rca table duplicates\` on the table: it counts the rows that are already stored twice, and gives the SQL to ${rewrite}.`,
    };
  }
  const findForm = `See which form is stored: ${formQuery(field)}.`;
  if (forms.length === 0 && !hasChoice(target))
    return { action: `${findForm} If any is not ${formWritten(facts)}, ${rewrite}.` };
  if (!hasChoice(target)) {
    const better =
      forms[0] === "named" ? "Go straight to 1.1.1 or later, which writes the stored form" : "Stay on 0.14.1 to 1.0.2";
    return { action: `Do not write with ${target}, which has no setting for this. ${better}, or ${rewrite}.` };
  }
  const stakes = {
    // Proof: confirm-named-keys, keep-bare-keys
    loss: "With the check off, each update of a row whose key is stored in the other form adds a second row.",
    precondition: `Every key is ${forms[0]}, and not only those that were sampled: ${formQuery(field)} gives one row.`,
  };
  const forBare = { ...(isFrom(target, "1.0.0") && holdVersion(facts)), [BARE_ENCODING]: true, [VALIDATION]: false };
  if (forms.length === 0) {
    const ifAll = (form: KeyEncoding, values: ProposedValues): string =>
      reviewInWords(upgradedJob(facts), values, (settings) => ` If all are ${form}, set ${settings}.`).action;
    const ways = ifAll("named", { [VALIDATION]: false }) + (facts.version < 9 ? ifAll("bare", forBare) : "");
    const precondition = "That query gives one row.";
    return { action: `${findForm}${ways} If there are both, ${rewrite}.`, loss: stakes.loss, precondition };
  }
  if (forms[0] === "named") {
    const undoBare = booleanOf(facts.settings ?? [], BARE_ENCODING) && { [BARE_ENCODING]: false };
    const changes = proposals(facts, { [VALIDATION]: false, ...undoBare });
    return { action: "Switch the check off, and write the form that is stored.", changes, ...stakes };
  }
  if (facts.version >= 9) return { action: `Table version 9 cannot write bare keys, so ${rewrite}.` };
  return {
    action: `Keep the table at version ${facts.version} and go on writing bare keys, with all of these settings on every writer. Version 9 cannot write them: to get there, ${rewrite}.`,
    changes: proposals(facts, forBare),
    ...stakes,
  };
}

export const keyEncoding = defineRule({
  id: "complex-key-encoding",
  about: "ComplexKeyGenerator with one key field, whose keys releases encode in two ways",
  async check(facts) {
    const { table, target, version, settings, current } = facts;
    const [field, secondField] = table.properties.recordKeyFields;
    if (!field || secondField || !usesComplexGenerator(facts)) {
      return notApplicable("the table's keys are built in the same way by every release");
    }
    const { forms, files } = await sampleKeyForms(table, field);
    const written = formWritten(facts);
    const isRefused = hasChoice(target) && version < 9 && booleanOf(settings ?? [], VALIDATION) !== false;
    const differs = forms.some((form) => form !== written);
    const isSameAsBefore =
      version >= 9 ||
      (!hasChoice(target) && current.every((one) => formWritten({ ...facts, target: one }) === written));
    if (!isRefused && !differs && (forms.length > 0 || isSameAsBefore)) return [];

    const writes = `Hudi ${target} writes them as ${spelled(written, field)}`;
    const seen =
      forms.length === 0
        ? `No stored key could be read. Hudi 0.14.1 to 1.0.2 store the bare value, and other releases \`${field}:<value>\`; this table is written by ${releaseSpan(current)}.`
        : `The keys in ${count(files, "sampled file")} are stored as ${forms.map((form) => spelled(form, field)).join(" and also as ")}.`;
    const common = {
      severity: "critical" as const,
      evidence: shown(
        facts,
        GENERATOR_CLASS,
        GENERATOR_TYPE,
        "hoodie.table.recordkey.fields",
        VALIDATION,
        BARE_ENCODING,
      ),
      ...wayRound(facts, forms, field),
    };
    if (isRefused) {
      const leftBehind =
        (await facts.metadata()) && facts.nextVersion > version
          ? " Do not try it to see: the refused write first upgrades the metadata table, and then the old release cannot write either."
          : "";
      const unchecked = differs
        ? `${writes}, so if you only set ${quoteSetting(VALIDATION, false)}, as the error suggests, every row that is then updated is duplicated.`
        : forms.length > 0
          ? `${writes} too, so the check, which guards against duplicates, is a false alarm if that holds for all keys.`
          : `${writes}, so ${quoteSetting(VALIDATION, false)} alone can duplicate every row that is then updated.`;
      return {
        ...common,
        effect: "fails",
        title: `The first write of Hudi ${target} will fail, because the table uses ComplexKeyGenerator with the one key field \`${field}\`.`,
        detail: `${seen} ${unchecked}${leftBehind}`,
      };
    }
    return {
      ...common,
      effect: "changes",
      title: `Hudi ${target} ${differs ? "will" : "may"} duplicate each stored row that it updates, because ComplexKeyGenerator encodes the one key field \`${field}\` in another way.`,
      detail: `${seen} ${writes}. An upsert does not find a key in the other form, so it adds a row, and a delete removes nothing. No error stops it.`,
      ...(!differs && { unconfirmed: true, severity: "warning" }),
    };
  },
});
