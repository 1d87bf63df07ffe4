import { isFlinkSetting } from "../catalog/flink-options.js";
import { givenVersion } from "../catalog/version.js";
import { groupBy, present } from "../core/collections.js";
import { InputError } from "../core/errors.js";
import { truncate } from "../core/format.js";
import { SCHEMA_VERSION } from "../core/report.js";
import type { Setting } from "../core/setting.js";
import { mapStrings } from "../core/walk.js";
import { chooseFlinkJob } from "../derive/flink-job.js";
import { analyseRun } from "../derive/run/analysis.js";
import { sessionSettings, settingsInEffect, sparkSettings } from "../derive/run/settings.js";
import type { Evidence } from "../evidence/evidence.js";
import { gatherEvidence, noEvidenceError } from "../evidence/gather.js";
import type { OpenOptions } from "../io/open.js";
import { libraryCall, maskReport } from "../privacy/exit.js";
import type { Config } from "../readers/text/model.js";
import { type ConfigFacts, rulesForWriter } from "../rules/config/index.js";
import type { ConfigReport } from "../rules/config/report.js";
import { mergeResults, type RuleResults, runRules } from "../rules/rule.js";
import { SEVERITIES } from "../rules/severity.js";

export interface ConfigCheckOptions extends OpenOptions {
  /** The writer's release, where the inputs do not show it. */
  hudiVersion?: string;
}

const WANTED = "the job's config or code, or the event log of a DataFrame write";

/** Longer values are cut in the report, because a value can be a whole schema or query. */
const LONGEST_TEXT = 1000;

interface Writer extends Pick<ConfigFacts, "settings" | "unresolved" | "session" | "hasWholeConfig" | "streamerFlags"> {
  source: string;
  form: string;
  /** The table that an event log shows it writing. */
  table?: string | null;
  version?: string;
}

/**
 * Checks each writer's settings among the inputs: config files, and the writes of event logs. With a table or its
 * `hoodie.properties` among them, also checks the writers against that.
 */
export const checkConfig = libraryCall(async function checkConfig(
  locations: string[],
  options: ConfigCheckOptions = {},
): Promise<ConfigReport> {
  const given = givenVersion(options.hudiVersion);
  const evidence = await gatherEvidence(locations, { ...options, wanted: WANTED });
  const configs = evidence.configs.filter(({ kind }) => kind === "writer-config");
  const writers: Writer[] = [...configuredWriters(configs, evidence), ...(await loggedWriters(evidence))];
  const [table, otherTable] = storedProperties(evidence);
  if (otherTable) throw new InputError(`${table?.source} and ${otherTable.source} are both tables. Give one.`);
  if (writers.length === 0) throw noEvidenceError(evidence, WANTED);

  const shown = [...writers.map(({ version }) => version), ...evidence.logs.map(({ hudiVersion }) => hudiVersion)];
  const hudiVersion = given ?? shown.find(present) ?? null;
  const tableName = table?.settings.find(({ key }) => key === "hoodie.table.name")?.value;
  // A job may write several tables. A different table name counts as drift only if none of its writes has this table's name.
  const writesIt = writers.some((writer) => writer.table === tableName);
  const results = writers.map(({ table: written, version, ...writer }) => {
    const isOther = writesIt && written !== undefined && written !== tableName;
    const tableProperties = isOther ? null : (table?.settings ?? null);
    const facts = { ...writer, tableProperties, version: given ?? version ?? hudiVersion };
    return runRules(rulesForWriter(facts), facts);
  });
  const report = maskReport<ConfigReport>({
    schemaVersion: SCHEMA_VERSION,
    kind: "config-check",
    writers: writers.map(({ source, form, settings, unresolved = [] }) => ({
      source,
      form,
      settings: settings.length + unresolved.length,
    })),
    table: table?.source ?? null,
    hudiVersion,
    ...mergeWriters(await Promise.all(results)),
    warnings: [...evidence.warnings, ...evidence.tables.flatMap((one) => one.table.warnings)],
  });
  // The report is masked before its texts are cut, since half a secret may no longer look like one.
  return mapStrings(report, (text) => truncate(text, LONGEST_TEXT));
});

function storedProperties({ configs, tables }: Evidence): { source: string; settings: Setting[] }[] {
  return [
    ...tables.map(({ source, table }) => ({
      source,
      settings: Array.from(table.properties.values, ([key, value]) => ({ key, value, origin: "hoodie.properties" })),
    })),
    ...configs.filter(({ kind }) => kind === "table-properties"),
  ].filter(({ settings }) => settings.length > 0);
}

/**
 * Marks Flink's configs as whole, and gives the others HoodieStreamer's flags. Where Flink has no config, the settings
 * that a JobManager's log shows stand in for one.
 */
function configuredWriters(configs: Config[], { logs }: Evidence): Writer[] {
  const isFlinks = ({ settings }: Config): boolean => settings.some(isFlinkSetting);
  const streamerFlags = configs.findLast(({ streamer }) => streamer)?.streamer?.flags;
  const writers = configs.map((config) =>
    isFlinks(config) ? { ...config, hasWholeConfig: true } : { ...config, streamerFlags },
  );
  const job = configs.some(isFlinks) ? null : chooseFlinkJob(logs, null);
  return job?.settings.length
    ? [...writers, { source: job.source, form: "Flink's log", settings: job.settings }]
    : writers;
}

/** One writer for each distinct set of settings among a log's writes. */
async function loggedWriters({ runs }: Evidence): Promise<Writer[]> {
  const writers = new Map<string, Writer>();
  for (const { source, run } of runs) {
    const { timeline } = await analyseRun(run);
    const spark = sparkSettings(run.environment, "Spark properties");
    const writes = timeline.operations.filter(({ kind, parent }) => kind === "write" && parent === null);
    for (const write of writes.length > 0 ? writes : [null]) {
      const own = settingsInEffect(timeline, write);
      const settings = [...spark, ...own];
      const identity = JSON.stringify([source, own.map(({ key, value }) => [key, value])]);
      if (writers.has(identity) || !settings.some(({ key }) => key.includes("hoodie."))) continue;
      const form = write ? `${write.type}${write.table ? ` of ${write.table}` : ""}` : "Spark properties";
      const execution = own.length > 0 && run.sqlExecutions.find(({ id }) => id === write?.sqlExecutionId);
      const session = execution ? sessionSettings(execution) : [];
      writers.set(identity, {
        source,
        form,
        settings,
        session,
        table: write?.table,
        version: timeline.hudiVersion?.value,
      });
    }
  }
  return [...writers.values()];
}

/** A finding that several writers share is reported once. */
function mergeWriters(results: RuleResults[]): RuleResults {
  const { findings, checked } = mergeResults(results);
  const distinct = [...groupBy(findings, ({ title }) => title).values()].flatMap((alike) => alike.slice(0, 1));
  distinct.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return { findings: distinct, checked };
}
