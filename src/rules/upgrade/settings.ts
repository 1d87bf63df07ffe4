// The writer's classes and settings that the target release lacks or has renamed.

import { classesNamed, hasClass, indexedReleases } from "../../catalog/code/lookup.js";
import { bareKey, booleanOf, isLiteral, pointerTo } from "../../catalog/config.js";
import { declarationOf, keyCatalog, releaseFor, spellingIn } from "../../catalog/config-keys.js";
import { codeSeries, series } from "../../core/format.js";
import type { Setting } from "../../core/setting.js";
import { lastOfEachKey } from "../../core/setting.js";
import { INDEX_TYPE, propose } from "../remedies/job.js";
import type { Remedy } from "../remedies/review.js";
import { otherJob, quoteSetting, reviewInWords } from "../remedies/sentences.js";
import { missingEvidence } from "../rule.js";
import { defineRule, NEEDS_SETTINGS, type UpgradeFacts, type UpgradeObservation } from "./facts.js";

const HUDI_CLASS = /\borg\.apache\.hudi(?:\.[a-z]\w*)*\.[A-Z][\w$]*/g;
/** Hudi stores this class in every table, and loads it only for one that was bootstrapped. */
const BOOTSTRAP_INDEX = "hoodie.bootstrap.index.class";

/** The catalogued releases that stand for the target and for the current ones. */
const catalogued = ({ target, current }: UpgradeFacts) => ({
  next: releaseFor(target) as string,
  earlier: current.map((release) => releaseFor(release) ?? (keyCatalog().releases[0] as string)),
});

function missingClasses(setting: Setting, { target, stored }: UpgradeFacts, release: string): UpgradeObservation[] {
  const names = setting.value.match(HUDI_CLASS) ?? [];
  return names
    .filter((name) => hasClass(name, release) === false)
    .map((name) => {
      const moved = classesNamed(name.slice(name.lastIndexOf(".") + 1)).find((other) => hasClass(other, release));
      const place = stored.includes(setting)
        ? " The name is stored in `hoodie.properties`, so change it there while no job runs."
        : "";
      return {
        effect: "fails",
        severity: "critical",
        title: `Hudi ${target} has no class \`${name}\`, which \`${setting.key}\` names, so a job fails when it loads it.`,
        evidence: [pointerTo(setting)],
        action: moved
          ? `The class of that name is now \`${moved}\`.${place}`
          : `Choose another class, or build this one into a jar of your own.${place}`,
      };
    });
}

export const removedClass = defineRule({
  id: "class-removed",
  about: "a class of Hudi's that the writer or the table names, and that the target release lacks",
  check(facts) {
    const { next } = catalogued(facts);
    if (!indexedReleases().includes(next)) return missingEvidence(`needs the classes of Hudi ${facts.target}`);
    const isBootstrapped = facts.table.properties.values.has("hoodie.bootstrap.base.path");
    const stored = facts.stored.filter(({ key }) => key !== BOOTSTRAP_INDEX || isBootstrapped);
    const found = [...stored, ...lastOfEachKey(facts.settings ?? [])].flatMap((one) =>
      missingClasses(one, facts, next),
    );
    return found.length > 0 || facts.settings ? found : missingEvidence(NEEDS_SETTINGS);
  },
});

/** The writer's settings that one of the current releases reads, each with the way that both sides declare it. */
function declaredSettings(facts: UpgradeFacts) {
  const { next, earlier } = catalogued(facts);
  return lastOfEachKey(facts.settings ?? []).flatMap((setting) => {
    const name = bareKey(setting.key);
    const before = earlier.flatMap((release) => declarationOf(name, release) ?? []).at(-1);
    return before ? { setting, name, before, after: declarationOf(name, next) } : [];
  });
}

/** The record index has a switch of its own, and another key for what becomes of a row that changes partition. */
function leaveHBaseIndex(settings: readonly Setting[]): Remedy {
  const job = { settings, version: null };
  const movesRows = booleanOf(settings, "hoodie.hbase.index.update.partition.path");
  return {
    // Proof: move-to-record-index, record-index-off
    action:
      "Move to `RECORD_INDEX`, which is global too, while you are still on the old release. It cannot be built while a key is in two partitions.",
    changes: [
      propose(job, INDEX_TYPE, "RECORD_INDEX"),
      propose(job, "hoodie.metadata.record.index.enable", true),
      ...(movesRows ? [propose(job, "hoodie.record.index.update.partition.path", true)] : []),
    ],
    ...(!movesRows && {
      risk: "On Hudi 0.15.0, the one write that builds the index moves a row whose partition value has changed. Later writes leave such a row where it is.",
    }),
  };
}

export const removedValue = defineRule({
  id: "value-removed",
  about: "a setting's value that the target release no longer takes",
  check(facts) {
    if (!facts.settings) return missingEvidence(NEEDS_SETTINGS);
    return declaredSettings(facts).flatMap(({ setting, name, before, after }) => {
      const isAmong = (values: string[] = []) =>
        values.some((one) => one.toLowerCase() === setting.value.trim().toLowerCase());
      if (!after?.values || !isLiteral(setting.value) || !isAmong(before.values) || isAmong(after.values)) return [];
      return {
        effect: "fails" as const,
        severity: "critical" as const,
        title: `Hudi ${facts.target} will refuse ${quoteSetting(name, setting.value.trim())}, because that choice was removed.`,
        detail: `It takes ${series(after.values, 20, "or")}.`,
        evidence: [pointerTo(setting)],
        ...(name === INDEX_TYPE
          ? leaveHBaseIndex(facts.settings ?? [])
          : { action: "Choose one of those values.", changes: [] }),
      };
    });
  },
});

export const ignoredSetting = defineRule({
  id: "setting-ignored",
  about: "a setting that the current release reads, and the target release does not",
  check(facts) {
    const { target, settings } = facts;
    if (!settings) return missingEvidence(NEEDS_SETTINGS);
    const ignored = declaredSettings(facts).filter(
      ({ name, after }) => !after && !keyCatalog().undeclared.includes(name),
    );
    const renamed = ignored.filter(({ name }) => spellingIn(name, target) !== name);
    const removed = ignored.filter((one) => !renamed.includes(one));
    const findings = renamed
      .filter(({ name }) => !settings.some(({ key }) => key === spellingIn(name, target)))
      .map(
        ({ setting, name }): UpgradeObservation => ({
          effect: "changes",
          severity: "warning",
          title: `Hudi ${target} ignores \`${name}\`, so its default applies in place of your value.`,
          evidence: [pointerTo(setting)],
          action: reviewInWords(
            otherJob(target),
            { [name]: "the same value" },
            (renamed) => `Use the new name: ${renamed}.`,
          ).action,
        }),
      );
    if (removed.length === 0) return findings;
    const names = codeSeries(removed.map(({ name }) => name));
    return findings.concat({
      effect: "changes",
      severity: "warning",
      title: `Hudi ${target} ignores ${names}, which no longer ${removed.length > 1 ? "exist" : "exists"} under any name.`,
      evidence: removed.map(({ setting }) => pointerTo(setting)),
      action: "Make sure that the job does not depend on what is set there, and then remove it.",
    });
  },
});

export const renamedSetting = defineRule({
  id: "setting-renamed",
  about: "a setting that has a new name in the target release, which still reads the old one",
  check(facts) {
    if (!facts.settings) return missingEvidence(NEEDS_SETTINGS);
    const renamed = declaredSettings(facts).filter(
      ({ name, before, after }) => before.key === name && after && after.key !== name,
    );
    if (renamed.length === 0) return [];
    return {
      effect: "note",
      severity: "info",
      title: `Hudi ${facts.target} has new names for some of the writer's settings, and still reads the old ones.`,
      detail: `${series(
        renamed.map(({ name, after }) => `\`${name}\` is now \`${after?.key}\``),
        20,
      )}.`,
      evidence: [],
      action: "Rename them once you will not go back, since the old release does not know the new names.",
    };
  },
});
