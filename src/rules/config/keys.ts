// Keys that Hudi does not read, or does not read as their author thinks. Hudi itself says nothing about any of them.
import { bareKey, PREFIX_STRIPPED_FROM, pointerTo } from "../../catalog/config.js";
import {
  declarationOf,
  isAbsentIn,
  isFullyCatalogued,
  isKnownKey,
  keyCatalog,
  keyIn,
  keyNames,
  releaseFor,
  releasesReading,
  spellingIn,
  spellingsOf,
} from "../../catalog/config-keys.js";
import { closestWord, keyGuesser } from "../../catalog/config-search.js";
import { compareVersions, isAtLeast, isVendorBuild } from "../../catalog/version.js";
import { groupBy, unique } from "../../core/collections.js";
import { codeSeries } from "../../core/format.js";
import { notGiven } from "../rule.js";
import { defineRule, isSet, namedKeys, stakesOfHeeding } from "./facts.js";

/** Each unknown key costs a pass over the catalog. No real config has more than this, since Hudi has fewer keys in all. */
const MOST_UNKNOWN = 1000;
/** Hive's readers take one key for each table: `hoodie.<table>.consume.mode`. */
const PER_TABLE_KEY = /^hoodie\.[^.]+(?:\.[^.]+)?\.(?:consume\.|ro\.stop\.at\.compaction$)/;

const isOpen = (key: string): boolean =>
  keyCatalog().open.some((prefix) => key.startsWith(prefix)) || PER_TABLE_KEY.test(key);

/** Whether the key starts with `hoodie.`, or with a likely typo for it such as `hudi.` or `Hoodie.`. */
function isMeantForHudi(key: string): boolean {
  const [first = ""] = key.split(/[._]/, 1);
  return key.startsWith("hoodie.") || closestWord(first, ["hoodie", "hudi"], first.length > 4 ? 2 : 0) !== null;
}

/** Why a key that is not in our list may still be read, if it may. */
function doubtAbout(version: string | null): string | null {
  if (version === null) return null;
  if (isVendorBuild(version)) return `${version} is a vendor's build, which may add keys.`;
  return isFullyCatalogued(version) ? null : `Not all of Hudi ${version} is catalogued, and it may read this key.`;
}

export const unknownKey = defineRule({
  id: "unknown-key",
  about: "a key that no catalogued Hudi release reads",
  check(facts) {
    const { version } = facts;
    const { releases } = keyCatalog();
    const strangers = namedKeys(facts).filter(({ key }) => isMeantForHudi(bareKey(key)) && !isKnownKey(bareKey(key)));
    if (strangers.length === 0) return [];
    const guess = keyGuesser();
    return strangers.slice(0, MOST_UNKNOWN).flatMap((setting) => {
      const key = bareKey(setting.key);
      const meant = isOpen(key) ? closestWord(key, keyNames(), 2) : guess(key.replace(/^hudi\./i, "hoodie."));
      if (meant === null && (isOpen(key) || !key.startsWith("hoodie."))) return [];
      const doubt = isOpen(key) ? "Our list of this module's keys is partial." : doubtAbout(version);
      const right = meant && spellingIn(meant, version);
      return {
        severity: isOpen(key) || (doubt !== null && meant === null) ? "info" : "warning",
        title: isOpen(key)
          ? `\`${key}\` looks like a misspelling.`
          : `\`${key}\` is not a key of Hudi ${releases[0]} to ${releases.at(-1)}.`,
        detail: `Hudi ignores a key that it does not know, so the default applies. ${doubt ?? ""}`.trim(),
        evidence: [pointerTo(setting)],
        action: right
          ? `Spell it \`${right}\`, if that is the key you mean.`
          : "Remove it, unless a class of your own reads it.",
        ...(right && stakesOfHeeding(facts, [{ ...setting, key: right }])),
      };
    });
  },
});

export const keyNotInRelease = defineRule({
  id: "key-not-in-release",
  about: "a key that came after the writer's release, or went before it",
  check(facts) {
    const { version } = facts;
    if (version === null) return notGiven("needs the Hudi version");
    return namedKeys(facts)
      .filter(({ key }) => isAbsentIn(bareKey(key), version))
      .map((setting) => {
        const key = bareKey(setting.key);
        const reading = releasesReading(key);
        const isNewer = compareVersions(reading[0] ?? version, version) > 0;
        const spelling = spellingIn(key, version);
        const vendor = isVendorBuild(version) ? " A vendor's build may still read it." : "";
        const otherwise = isNewer ? "Remove it, or upgrade." : "Remove it.";
        return {
          severity: vendor ? "info" : "warning",
          title: `Hudi ${version} ignores \`${key}\`.`,
          detail: `The ${isNewer ? `first catalogued release that reads it is ${reading[0]}` : `last catalogued release that reads it is ${reading.at(-1)}`}.${vendor}`,
          evidence: [pointerTo(setting)],
          action: spelling === key ? otherwise : `This release calls it \`${spelling}\`.`,
          ...(spelling !== key && stakesOfHeeding(facts, [{ ...setting, key: spelling }])),
        };
      });
  },
});

export const renamedKey = defineRule({
  id: "renamed-key",
  about: "an old name that still works, or a deprecated key",
  check(facts) {
    const { version } = facts;
    const release = releaseFor(version);
    if (release === null) return notGiven("needs the Hudi version, in a catalogued line");
    return namedKeys(facts).flatMap((setting) => {
      const key = bareKey(setting.key);
      const declared = declarationOf(key, release);
      if (!declared || (declared.key === key && !declared.deprecated)) return [];
      return {
        severity: "info",
        title:
          declared.key === key
            ? `\`${key}\` is deprecated in Hudi ${release}.`
            : `\`${key}\` is an old name of \`${declared.key}\`. Hudi ${release} reads both.`,
        evidence: [pointerTo(setting)],
      };
    });
  },
});

export const sparkPrefix = defineRule({
  id: "spark-prefix",
  about: "a `spark.hoodie.` key where Hudi does not strip the prefix",
  check(facts) {
    const { version } = facts;
    const named = namedKeys(facts);
    const keys = new Set(named.map(({ key }) => key));
    const prefixed = named.filter(({ key }) => bareKey(key) !== key && !keys.has(bareKey(key)));
    if (prefixed.length === 0 || isAtLeast(version, PREFIX_STRIPPED_FROM.dataFrame)) return [];
    const names = prefixed.map(({ key }) => key);
    const isCertain = isAtLeast(version, PREFIX_STRIPPED_FROM.sql) === false && !isVendorBuild(version ?? "");
    return {
      severity: isCertain ? "warning" : "info",
      title: `A DataFrame write ignores ${codeSeries(names, 3)}.`,
      detail: "Apache Hudi 1.2 strips the `spark.` prefix for queries and SQL statements, and older releases never do.",
      evidence: prefixed.map(pointerTo),
      action: "Pass each without the prefix, as an option of the write.",
      ...stakesOfHeeding(facts, prefixed),
    };
  },
});

/** Keys that only a query reads. */
const OF_QUERIES = /\.(?:read|query)\.|data\.skipping|file\.index/;

export const sessionSetting = defineRule({
  id: "session-setting",
  about: "a key set in the Spark session, which a DataFrame write does not read",
  check(facts) {
    const unread = (facts.session ?? []).filter(
      ({ key }) => key.startsWith("hoodie.") && !OF_QUERIES.test(key) && !isSet(facts, key),
    );
    if (unread.length === 0) return [];
    const names = unread.map(({ key }) => key);
    return {
      severity: "warning",
      title: `A DataFrame write ignores the session's ${codeSeries(names, 3)}.`,
      detail: "What `spark.conf.set` sets reaches only queries and SQL statements.",
      evidence: unread.map(pointerTo),
      action: "If it is meant for the write, pass it as an option of the write.",
      ...stakesOfHeeding(facts, unread),
    };
  },
});

export const setTwice = defineRule({
  id: "set-twice",
  about: "one setting given two different values, under one name or two",
  check({ settings, version }) {
    const hudi = settings.filter(({ key }) => key.startsWith("hoodie."));
    const nameOf = (key: string): string => keyIn(key, version)?.key ?? spellingsOf(key).sort()[0] ?? key;
    return [...groupBy(hudi, ({ key }) => nameOf(key)).values()]
      .filter((group) => unique(group.map(({ value }) => value)).length > 1)
      .map((group) => {
        const [key, alias] = unique(group.map((setting) => setting.key));
        return {
          severity: "warning",
          title: `\`${key}\`${alias ? ` and \`${alias}\` are one setting, and it` : ""} has more than one value.`,
          detail: alias ? "A release that reads both names prefers the newer." : "The last one wins.",
          evidence: group.slice(-5).map(pointerTo),
          action: "Keep one.",
        };
      });
  },
});
