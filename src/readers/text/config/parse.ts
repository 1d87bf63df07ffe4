import { isFlinkSetting } from "../../../catalog/flink-options.js";
import { unique } from "../../../core/collections.js";
import { series } from "../../../core/format.js";
import { noteSecretSettings } from "../../../core/known-secrets.js";
import type { Setting } from "../../../core/setting.js";
import { KIB } from "../../../core/units.js";
import { isLogLine } from "../log/line.js";
import type { Config } from "../model.js";
import { LineIndex } from "../plain/lines.js";
import { codeSettings } from "./code.js";
import { commandLineSettings } from "./command-line.js";
import { type ConfigEntry, type FoundSettings, isHudiKey, toSpaces } from "./entry.js";
import { propertyEntries } from "./properties.js";
import { isMultiTableLog, startUpSettings } from "./start-up.js";
import { tableEntries } from "./table-properties.js";

/**
 * Matches text that only mentions keys without setting them: a conflict's message, and the source lines of a Python
 * traceback.
 */
const QUOTED =
  /Config conflict\(.*(?:\s{1,80}[\w.]+:[ \t].*){0,100}|File "[^"\n]{1,1000}", line \d+.*[\n\r]?.*|^-{1,6}> ?\d+ .*/gm;
const YAML_LINE =
  /^[ \t-]{0,80}(?:hoodie:\s{0,80}[\n{]|[\w-]{1,80}\.[\w.-]{1,200}: )|^[ \t{]{0,80}"hoodie" ?: ?\{|^kind: \w{0,9}SparkApplication/m;
/** The YAML parser needs a hundred times its input in memory. Past this, flat YAML is still read line by line. */
const LARGEST_YAML = 512 * KIB;

/** The settings in a text of any form. It gives two configs when it holds a writer's and a `hoodie.properties`. */
export async function parseConfigs(typed: string, source: string, firstLine = 1): Promise<Config[]> {
  const text = typed.replace(/[“”]/g, '"').replace(/[‘’]/g, "'");
  const lines = new LineIndex(text, firstLine);
  const { streamer, ...commandLine } = commandLineSettings(text);
  const startUp = startUpSettings(text);
  const plain = startUp.rest
    .replace(QUOTED, toSpaces)
    .replace(/.+/g, (line) => (isNoise(line) ? toSpaces(line) : line));
  const listed = await listedSettings(plain, source);
  const ofTable = new Set(tableEntries(listed.entries, lines, source));

  // A flag's value on a line of its own looks like a property too.
  const flagged = new Set(commandLine.entries.map(({ key, value }) => `${key}=${value}`));
  const isOwn = (entry: ConfigEntry): boolean => !ofTable.has(entry) && !flagged.has(`${entry.key}=${entry.value}`);
  const writer = [
    { ...listed, entries: listed.entries.filter(isOwn) },
    ...(listed.form === "YAML" ? [] : codeSettings(plain)),
    { form: "HoodieStreamer start-up log", entries: startUp.entries },
    commandLine,
  ].filter((found) => found.entries.length > 0 || (streamer && found === commandLine));
  const started = startUp.entries.length > 0 ? { multiTable: isMultiTableLog(text), flags: {} } : null;

  noteSecretSettings([...writer.flatMap(({ entries }) => entries), ...ofTable]);
  const configs: Config[] = [];
  if (streamer || writer.some(({ entries }) => entries.some(isForTheWriter))) {
    configs.push({
      source,
      kind: "writer-config",
      ...mergeFound(writer, source, lines),
      streamer: streamer ?? started,
    });
  }
  if (ofTable.size > 0) {
    const found = [{ ...listed, entries: [...ofTable] }];
    configs.push({ source, kind: "table-properties", ...mergeFound(found, source, lines), streamer: null });
  }
  return configs;
}

/** The settings in a driver's `sun.java.command`; `null` when it has none for Hudi. */
export function parseCommandLine(command: string, origin: string): Config | null {
  const { form, entries, streamer } = commandLineSettings(command);
  noteSecretSettings(entries);
  if (!streamer && !entries.some(({ key }) => key.startsWith("hoodie."))) return null;
  const settings = entries.map(({ key, value }) => ({ key, value, origin }));
  return { source: origin, kind: "writer-config", form, settings, unresolved: [], streamer };
}

const isNoise = (line: string): boolean => isLogLine(line) || /^\s*(?:at |Caused by: )/.test(line);

function isForTheWriter({ key, value }: ConfigEntry): boolean {
  return isHudiKey(key) || key.startsWith("spark.") || isFlinkSetting({ key, value });
}

/** One setting on each line: properties or YAML. */
async function listedSettings(text: string, source: string): Promise<FoundSettings> {
  const entries = propertyEntries(text, source);
  const mayBeYaml = text.length < LARGEST_YAML && YAML_LINE.test(text);
  const assigned = entries.filter(({ separator }) => separator === "=");
  // A manifest's list of arguments has `- key=value` items too.
  const yaml = mayBeYaml && 2 * assigned.length <= entries.length ? (await import("./yaml.js")).yamlEntries(text) : [];
  return yaml.length > 0 ? { form: "YAML", entries: yaml } : { form: "properties", entries };
}

function mergeFound(
  found: FoundSettings[],
  source: string,
  lines: LineIndex,
): Pick<Config, "form" | "settings" | "unresolved"> {
  const entries = found.flatMap((each) => each.entries);
  const settingOf = ({ key, value, offset }: ConfigEntry): Setting => ({
    key,
    value,
    origin: `${source} line ${lines.lineAt(offset)}`,
  });
  return {
    form: series(unique(found.map(({ form }) => form))),
    settings: entries.filter(({ unresolved }) => !unresolved).map(settingOf),
    unresolved: entries.filter(({ unresolved }) => unresolved).map(settingOf),
  };
}
