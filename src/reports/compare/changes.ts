// What differs in the set-up of two runs.
import { defaultIn, spellingIn, spellingsOf } from "../../catalog/config.js";
import { releaseFor } from "../../catalog/config-keys.js";
import { isAtLeast } from "../../catalog/version.js";
import { compareText, maxBy, unique } from "../../core/collections.js";
import type { Setting } from "../../core/setting.js";
import { settingsInEffect } from "../../derive/run/settings.js";
import type { AdviceFacts } from "../../rules/advice/facts.js";
import { both } from "./difference.js";
import type { Match } from "./matching.js";
import type { Changed, ComparedPart, Pair } from "./report.js";

/** Keys whose value is new in every run, or that only say where things are. */
const INCIDENTAL =
  /^(?:path|spark\.(?:app\.|ui\.|eventLog\.dir|history\.|driver\.(?:host|port|bindAddress|appUIAddress)|executor\.id|repl\.|org\.apache\.hadoop\.yarn|sql\.warehouse|submit\.pyFiles|yarn\.(?:app\.|tags|secondary\.jars|dist\.)|kubernetes\..{0,40}(?:[nN]ame|Prefix|label\.|annotation\.)|databricks\.clusterUsageTags|glue\.JOB_RUN_ID|jars$|files$)|hoodie\..{0,60}(?:batch\.id|checkpoint\.|begin\.instanttime|end\.instanttime))/;

const COLUMN_STATS = "hoodie.metadata.index.column.stats.enable";

/** The settings whose default decides how long a write takes. */
const COSTLY_DEFAULTS = [
  COLUMN_STATS,
  "hoodie.bulkinsert.shuffle.parallelism",
  "hoodie.bulkinsert.sort.mode",
  "hoodie.datasource.write.row.writer.enable",
  "hoodie.delete.shuffle.parallelism",
  "hoodie.insert.shuffle.parallelism",
  "hoodie.merge.allow.duplicate.on.inserts",
  "hoodie.metadata.enable",
  "hoodie.metadata.compact.max.delta.commits",
  "hoodie.parquet.compression.codec",
  "hoodie.simple.index.parallelism",
  "hoodie.upsert.shuffle.parallelism",
  "hoodie.write.markers.type",
  "hoodie.write.table.version",
];

/** The settings that act on a phase directly. */
const ACTING_ON: Partial<Record<ComparedPart["part"], RegExp>> = {
  dedupe: /^hoodie\.(?:combine\.before\.|(?:upsert|insert|delete)\.shuffle\.parallelism)/,
  "index-lookup": /^hoodie\.(?:index\.type|(?:global\.)?(?:bloom|simple)\.index\.)/,
  partition: /^hoodie\.bulkinsert\./,
  write: /^hoodie\.(?:parquet\.|copyonwrite\.|bulkinsert\.|merge\.allow\.|datasource\.write\.row\.writer\.)/,
  commit: /^hoodie\.write\.markers\./,
  "metadata-write": /^hoodie\.metadata\./,
  compaction: /^hoodie\.compact(?:ion)?\./,
  clustering: /^hoodie\.clustering\./,
  clean: /^hoodie\.clean(?:er)?\./,
  archive: /^hoodie\.(?:archive|keep)\./,
  listing: /^hoodie\.metadata\.enable$/,
};

type Shown = Omit<Setting, "origin">;

const differs = ({ before, after }: Changed): boolean => before !== after;

export function changedEnvironment(facts: Pair<AdviceFacts>): Changed[] {
  const row = (key: string, of: (side: AdviceFacts) => string | number | null | undefined): Changed => ({
    key,
    ...both(facts, (side) => of(side)?.toString() ?? null),
  });
  return [
    row("Hudi", ({ version }) => version),
    row("Spark", ({ run }) => run.application.sparkVersion),
    row("Java", ({ run }) => run.environment.jvm["Java Version"]),
    row("Task slots, at most", ({ slots }) => slots.most || null),
    row("Cores of an executor", ({ run }) => maxBy(run.executors, ({ cores }) => cores ?? 0)?.cores),
  ].filter(differs);
}

/**
 * Returns the settings of each run's last operation in each match. The time outside any operation gets the
 * application's settings.
 */
function shownSettings(facts: Pair<AdviceFacts>, matches: Match[]): Pair<Map<string, Shown>>[] {
  const paired = matches.filter(
    ({ before, after, outside }) => outside || (before.operations[0] && after.operations[0]),
  );
  const byKey = (side: keyof Pair<unknown>, match: Match): Map<string, Shown> => {
    const { run, timeline } = facts[side];
    const spark = Object.entries(match.outside ? run.environment.spark : {}).map(([key, value]) => ({ key, value }));
    const settings = [...spark, ...settingsInEffect(timeline, match[side].operations.at(-1) ?? null)];
    const kept = settings.filter(({ key }) => !INCIDENTAL.test(key));
    return new Map(kept.map((setting) => [commonSpelling(setting.key), setting]));
  };
  return paired.map((match) => ({ before: byKey("before", match), after: byKey("after", match) }));
}

/** A key that was only renamed for the new release has not changed. */
const commonSpelling = (key: string): string => (key.startsWith("hoodie.") ? (spellingsOf(key).sort()[0] ?? key) : key);

export function changedSettings(facts: Pair<AdviceFacts>, matches: Match[]): Changed[] {
  const changes = shownSettings(facts, matches).flatMap((settings) =>
    unique([...settings.before.keys(), ...settings.after.keys()]).map((common) => ({
      key: (settings.after.get(common) ?? settings.before.get(common))?.key ?? common,
      ...both(settings, (side) => side.get(common)?.value ?? null),
    })),
  );
  const distinct = new Map(changes.filter(differs).map((change) => [JSON.stringify(change), change]));
  return [...distinct.values()].sort((a, b) => compareText(a.key, b.key));
}

/** The declared default of column statistics is the same in every release, but from 1.0 Spark has its own. */
const defaultOnSpark = (key: string, release: string | null): string | null =>
  key === COLUMN_STATS ? String(isAtLeast(release, "1.0.0")) : defaultIn(key, release);

export function changedDefaults(facts: Pair<AdviceFacts>, matches: Match[]): Changed[] {
  const releases = both(facts, ({ version }) => releaseFor(version));
  if (releases.before === null || releases.after === null || releases.before === releases.after) return [];
  const shown = shownSettings(facts, matches);
  const isShown = (key: string): boolean => shown.some(({ before, after }) => before.has(key) || after.has(key));
  return COSTLY_DEFAULTS.filter((key) => !isShown(commonSpelling(key)))
    .map((key) => ({
      key: spellingIn(key, releases.after),
      ...both(releases, (release) => defaultOnSpark(key, release)),
    }))
    .filter((change) => differs(change) && change.before !== null && change.after !== null);
}

/**
 * Returns a function that lists the changed settings which affect one phase of a match. Setting a key to its default
 * does not count as a change.
 */
export function changesActingOn(
  facts: Pair<AdviceFacts>,
  match: Match,
  defaults: Changed[],
): (part: ComparedPart["part"]) => Changed[] {
  const inEffect = ({ key, before, after }: Changed): Changed => ({
    key,
    before: before ?? defaultOnSpark(key, releaseFor(facts.before.version)),
    after: after ?? defaultOnSpark(key, releaseFor(facts.after.version)),
  });
  const changes = [...changedSettings(facts, [match]).filter((change) => differs(inEffect(change))), ...defaults];
  const ranInBoth = match.before.operations.length > 0 && match.after.operations.length > 0;
  return (part) => changes.filter(({ key }) => ranInBoth && ACTING_ON[part]?.test(key));
}
