// Values that Hudi cannot parse, or parses as something that their author did not mean.

import { bareKey, isLiteral, pointerTo } from "../../catalog/config.js";
import { type KeyInRelease, keyIn, releaseFor, releasesInUse } from "../../catalog/config-keys.js";
import { closestWord } from "../../catalog/config-search.js";
import { present } from "../../core/collections.js";
import type { Severity } from "../../core/finding.js";
import { series, truncate } from "../../core/format.js";
import { isSecretKey } from "../../core/secrets.js";
import { lastOfEachKey } from "../../core/setting.js";
import { defineRule } from "./facts.js";

interface Fault {
  severity: Severity;
  /** Completes the sentence "The key has this value, which ...". */
  is: string;
  detail: string;
  proposed: string | null;
}

const INT_MAX = 2 ** 31 - 1;
const FAILS = "The job fails when it reads the key.";
/**
 * Hudi passes these to `Enum.valueOf`, or compares them, as they are typed.
 * This was read in the source of 0.14 to 1.2.
 * For a key that is not here, Hudi ignores the case, or its source does not show a refusal.
 */
const CASE_SENSITIVE = new Set([
  "hoodie.bootstrap.mode.selector.regex.mode",
  "hoodie.clean.failed.writes.policy",
  "hoodie.clean.policy",
  "hoodie.clean.trigger.strategy",
  "hoodie.cleaner.policy",
  "hoodie.cleaner.policy.failed.writes",
  "hoodie.clustering.plan.partition.filter.mode",
  "hoodie.compact.inline.trigger.strategy",
  "hoodie.datasource.query.type",
  "hoodie.datasource.write.table.type",
  "hoodie.index.bucket.engine",
  "hoodie.index.type",
  "hoodie.read.timeline.holes.resolution.policy",
  "hoodie.storage.layout.type",
  "hoodie.time.generator.type",
  "hoodie.write.executor.disruptor.wait.strategy",
]);

const BYTE_POWERS = ["k", "m", "g", "t"];

/** The plain number for `300MB`, `1,000`, `30.0` or `128 * 1024 * 1024`. */
function wholeNumberMeant(key: string, value: string): string | null {
  const text = value
    .slice(0, 100)
    .replace(/[\s,_]|L$/g, "")
    .toLowerCase();
  const [, digits = "", unit = ""] = /^(\d+(?:\.\d+)?)([kmgt])i?b?$/.exec(text) ?? [];
  const inBytes = /size|bytes|limit|memory|max\.io/.test(key) && !/[._]mb$|target\.io/.test(key);
  const meant = unit
    ? Number(digits) * (inBytes ? 1024 ** (BYTE_POWERS.indexOf(unit) + 1) : NaN)
    : text.split("*").reduce((product, factor) => product * (/^-?\d[\d.e]*$/.test(factor) ? Number(factor) : NaN), 1);
  return Number.isSafeInteger(meant) ? String(meant) : null;
}

function wholeNumberFault({ key, type }: KeyInRelease, value: string): Fault | null {
  const fits = (text: string): boolean => Math.abs(Number(text)) <= (type === "int" ? INT_MAX : 2 ** 63);
  if (!/^[-+]?\d+$/.test(value)) {
    const meant = wholeNumberMeant(key, value);
    const detail = `Hudi takes digits alone, with no unit, space or arithmetic. ${FAILS}`;
    return { severity: "critical", is: "is not a whole number", detail, proposed: meant && fits(meant) ? meant : null };
  }
  return fits(value)
    ? null
    : { severity: "critical", is: `is too large for a Java ${type}`, detail: FAILS, proposed: null };
}

function booleanFault(value: string): Fault | null {
  if (/^(?:true|false)$/i.test(value)) return null;
  const word = value.trim();
  const proposed = /^(?:true|t|y|yes|on|1|enabled?)$/i.test(word) ? "true" : null;
  return {
    severity: "warning",
    is: "is neither true nor false",
    detail: "Depending on the key, Hudi fails on it or reads it as false.",
    proposed:
      proposed ?? (/^(?:f|n|no|off|0|disabled?)$/i.test(word) ? "false" : closestWord(word, ["true", "false"], 2)),
  };
}

function choiceFault({ key, values = [] }: KeyInRelease, value: string): Fault | null {
  const same = values.find((choice) => choice.toLowerCase() === value.toLowerCase());
  if (values.length === 0 || same === value || (same && !CASE_SENSITIVE.has(key))) return null;
  if (same) {
    const is = `must be in ${same === same.toUpperCase() ? "upper" : "lower"} case`;
    return { severity: "critical", is, detail: FAILS, proposed: same };
  }
  const initials = (choice: string): string => choice.replace(/([^_])[^_]*_?/g, "$1");
  const abbreviated = values.find((choice) => choice.includes("_") && initials(choice) === value.toUpperCase());
  return {
    severity: "critical",
    is: "is not one of its values",
    detail: `It takes ${series(values, 20, "or")}.`,
    proposed: abbreviated ?? closestWord(value, values, 2),
  };
}

function findValueFault(form: KeyInRelease, value: string): Fault | null {
  if (form.type === "boolean") return booleanFault(value);
  if (form.type === "string") return choiceFault(form, value);
  if (form.type !== "number") return choiceFault(form, value) ?? wholeNumberFault(form, value);
  const isNumber = Number.isFinite(Number(value.replace(/[df]$/i, "")));
  return isNumber ? null : { severity: "critical", is: "is not a number", detail: FAILS, proposed: null };
}

/**
 * Finds what is wrong with a value. If the release is unknown, the value counts as wrong only if every release that has
 * the key rejects it.
 */
function agreedFault(key: string, value: string, version: string | null): Fault | null {
  const release = releaseFor(version);
  const forms = (release ? [release] : releasesInUse()).map((one) => keyIn(key, one)).filter(present);
  const faults = forms.map((form) => findValueFault(form, value));
  return faults.includes(null) ? null : (faults.at(-1) ?? null);
}

export const badValue = defineRule({
  id: "bad-value",
  about: "a value that is not of its key's type, or not among its choices",
  check({ settings, version }) {
    return lastOfEachKey(settings).flatMap((setting) => {
      const { key, value } = setting;
      if (value === "" || !isLiteral(value) || isSecretKey(key)) return [];
      const fault = agreedFault(bareKey(key), value, version);
      if (!fault) return [];
      const [, uncommented] = /^(\S+)\s+#/.exec(value) ?? [];
      const isComment = uncommented !== undefined && !agreedFault(bareKey(key), uncommented, version);
      const proposed = isComment ? uncommented : fault.proposed;
      return {
        // A key with the `spark.` prefix may never be read, so its value may do no harm.
        severity: bareKey(key) === key ? fault.severity : "warning",
        title: `\`${key}\` is ${JSON.stringify(truncate(value, 60))}, which ${fault.is}.`,
        detail: isComment ? "In a properties file, a comment needs a line of its own." : fault.detail,
        evidence: [pointerTo(setting)],
        ...(proposed && { changes: [{ key, current: value, proposed }] }),
      };
    });
  },
});
