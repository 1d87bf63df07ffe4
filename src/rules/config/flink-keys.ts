// Settings that a Flink job does not read as their author thinks. Hudi's Flink sink accepts any key without a word.

import { booleanOf, findSetting, isLiteral, pointerTo } from "../../catalog/config.js";
import { closestWord } from "../../catalog/config-search.js";
import { flinkCounterpart, flinkDefault, flinkOption, flinkOptionNames } from "../../catalog/flink-options.js";
import { codeSeries, truncate } from "../../core/format.js";
import { isSecretKey } from "../../core/secrets.js";
import { lastOfEachKey } from "../../core/setting.js";
import { appends, CLUSTERING_NEEDS_PLANNER, plansOption, runsOption, STALE_CLUSTERING_PLAN } from "../flink/writer.js";
import { SPARK_ONLY_KEYS } from "../remedies/engines.js";
import { quoteSetting } from "../remedies/sentences.js";
import { defineRule, namedKeys, propose, shown, stakesOfHeeding } from "./facts.js";

export const flinkIgnoresKey = defineRule({
  id: "flink-ignores-key",
  about: "a key of Spark's writer that Flink does not read",
  check(facts) {
    const replaced = lastOfEachKey(facts.settings).flatMap((setting) => {
      const counterpart = flinkCounterpart(setting.key);
      if (!counterpart?.ignoresKey) return [];
      const { option } = counterpart;
      const given = findSetting(facts.settings, option);
      const inForce = given?.value ?? flinkDefault(option, facts.version);
      if (inForce?.toLowerCase() === setting.value.toLowerCase()) return [];
      return {
        severity: given ? ("info" as const) : ("warning" as const),
        title: `Flink ignores \`${setting.key}\`. It reads \`${option}\`, which ${given ? "has another value" : "is not set"}.`,
        evidence: [setting, ...(given ? [given] : [])].map(pointerTo),
        action: given
          ? "Remove the key that is ignored."
          : "The job has been running without it. If you want its effect, give the value to Flink's own option.",
        ...(!given && { changes: propose(facts, option, setting.value) }),
      };
    });
    const unread = namedKeys(facts).filter(({ key }) => SPARK_ONLY_KEYS.test(key));
    if (unread.length === 0) return replaced;
    const names = unread.map(({ key }) => key);
    const title = `Flink ignores ${codeSeries(names, 3)}, which only other engines read.`;
    return [...replaced, { severity: "info", title, evidence: unread.map(pointerTo) }];
  },
});

const INLINE_CLUSTERING = "hoodie.clustering.inline";

export const flinkInlineClustering = defineRule({
  id: "flink-inline-clustering",
  about: "Spark's key for inline clustering in a Flink job, which never runs it",
  symptoms: ["stalled", "no-cleaning", "small-files"],
  check(facts) {
    if (!booleanOf(facts.settings, INLINE_CLUSTERING)) return [];
    const options = `\`${plansOption("clustering")}\` and \`${runsOption("clustering")}\``;
    return {
      severity: "warning",
      title: `Flink does not run the clustering that ${quoteSetting(INLINE_CLUSTERING, true)} asks for, so small files are never merged.`,
      detail:
        "With this key a commit can still write a clustering plan. The plan stays pending, and holds back archival.",
      evidence: shown(facts, INLINE_CLUSTERING),
      action: appends(facts)
        ? `Use Flink's own ${options} in its place. The job then runs the pending plans too.`
        : `Turn the key off. Flink clusters only in append mode (${quoteSetting("write.operation", "insert")}), with ${options}. ` +
          `\`hudi-rca table health <table>\` shows whether a plan is pending. ${STALE_CLUSTERING_PLAN}`,
      changes: [
        ...propose(facts, INLINE_CLUSTERING, "false"),
        ...(appends(facts) ? propose(facts, runsOption("clustering"), "true") : []),
      ],
      ...(appends(facts) && { risk: CLUSTERING_NEEDS_PLANNER }),
    };
  },
});

/** A later release may have options that ours lack, so only a near miss of a known name counts. */
const MOST_SLIPS = 2;

export const flinkMisspelledOption = defineRule({
  id: "flink-misspelled-option",
  about: "a near miss of one of the Flink sink's options",
  check(facts) {
    const names = [...flinkOptionNames()];
    return namedKeys(facts).flatMap((setting) => {
      const { key } = setting;
      const meant =
        flinkOptionNames().has(key) || key.startsWith("hoodie.") ? null : closestWord(key, names, MOST_SLIPS);
      if (!meant) return [];
      return {
        severity: "warning",
        title: `\`${key}\` is not an option of Hudi's Flink sink.`,
        detail: "The sink ignores an option that it does not know, so the default applies.",
        evidence: [pointerTo(setting)],
        action: `Did you mean \`${meant}\`?`,
        ...stakesOfHeeding(facts, [{ ...setting, key: meant }]),
      };
    });
  },
});

const WHOLE_NUMBER = { form: /^[-+]?\d+$/, words: "a whole number" };
/** What Flink's `ConfigurationUtils` accepts for each type of option. */
const FORM_OF_TYPE: Record<string, { form: RegExp; words: string }> = {
  Boolean: { form: /^(?:true|false)$/i, words: "`true` or `false`" },
  Integer: WHOLE_NUMBER,
  Long: WHOLE_NUMBER,
  Double: { form: /^\s*[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?[df]?\s*$/i, words: "a number" },
};
const TABLE_TYPES = { form: /^(?:COPY_ON_WRITE|MERGE_ON_READ)$/i, words: "`COPY_ON_WRITE` or `MERGE_ON_READ`" };

export const flinkBadValue = defineRule({
  id: "flink-bad-value",
  about: "a value that is not of its Flink option's type",
  check: ({ settings }) =>
    lastOfEachKey(settings).flatMap((setting) => {
      const { key, value } = setting;
      if (!flinkOptionNames().has(key) || !isLiteral(value) || isSecretKey(key)) return [];
      const wanted = key === "table.type" ? TABLE_TYPES : FORM_OF_TYPE[flinkOption(key)?.type ?? ""];
      if (!wanted || wanted.form.test(value)) return [];
      return {
        severity: "critical",
        title: `\`${key}\` is ${JSON.stringify(truncate(value, 60))}, but Flink takes only ${wanted.words}.`,
        detail: "The job fails when it reads the option.",
        evidence: [pointerTo(setting)],
      };
    }),
});
