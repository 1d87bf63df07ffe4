// Finds settings in the arguments of `spark-submit` and HoodieStreamer, as a shell, YARN, an EMR step or a Kubernetes
// manifest writes them.
import type { Streamer } from "../model.js";
import { type ConfigEntry, type FoundSettings, isKey, toSpaces } from "./entry.js";

/** The flags that HoodieStreamer turns into, or uses in place of, a key. */
const KEY_OF_FLAG = new Map([
  ["target-table", "hoodie.table.name"],
  ["target-base-path", "hoodie.base.path"],
  ["table-type", "hoodie.datasource.write.table.type"],
  ["op", "hoodie.datasource.write.operation"],
  ["filter-dupes", "hoodie.datasource.write.insert.drop.duplicates"],
  ["source-ordering-field", "hoodie.datasource.write.precombine.field"],
  ["source-ordering-fields", "hoodie.datasource.write.precombine.field"],
  ["payload-class", "hoodie.datasource.write.payload.class"],
]);
/** The flags of `spark-submit` that stand for a setting. They win over `--conf`. */
const SPARK_KEY_OF_FLAG = new Map([
  ["master", "spark.master"],
  ["executor-cores", "spark.executor.cores"],
  ["executor-memory", "spark.executor.memory"],
  ["driver-memory", "spark.driver.memory"],
  ["num-executors", "spark.executor.instances"],
]);
const SETTING_FLAGS = new Set(["hoodie-conf", "conf"]);
/** These flags take no value, so the next word does not belong to them. */
const SWITCH =
  /^(?:continuous|enable-|disable-|filter-dupes|commit-on-errors|run-bootstrap|allow-commit|force-|retry-on|retry-last)/;

/** The commas and brackets of a JSON array, and a shell's line continuation. */
const BETWEEN_WORDS = /(?<=["']),(?=[\s"']|$)|(?<=["'])\]|\[(?=["'])|\\(?=\s|$)/g;
/** Glue takes one `--conf` argument, so its value holds the flags of all further settings. */
const GLUE_CONF = /(["'])--conf\1( {0,40}[:=] {0,40})(["'])([^\n]{1,20000}?)\3/g;
const WORD = /(?:"[^"\n]{0,20000}"|'[^'\n]{0,20000}'|[^\s"']){1,20000}/g;
const STREAMER_CLASS = /Hoodie(MultiTable)?(?:Delta)?Streamer\b/;

interface Word {
  text: string;
  offset: number;
}

export function commandLineSettings(text: string): FoundSettings & { streamer: Streamer | null } {
  const words = text.includes("--") ? splitFlagLines(withPlainConf(text)) : [];
  const entries: ConfigEntry[] = [];
  const flags = new Map<string, Word>();
  words.forEach(({ text: word, offset }, at) => {
    const [, name, attached] = /^--([a-z][a-z-]*)(?:[= ](.*))?$/s.exec(word) ?? [];
    if (!name) return;
    const next = words[at + 1]?.text ?? "--";
    const value = attached ?? (SWITCH.test(name) || next.startsWith("--") ? "true" : next);
    const [, key = "", setting = ""] = /^([^=]+)=(.*)$/s.exec(value) ?? [];
    if (!SETTING_FLAGS.has(name)) flags.set(name, { text: value, offset });
    else if (isKey(key)) entries.push({ key, value: setting, offset });
  });

  const streamer = detectStreamer(flags, words);
  // These flags alone do not make a text a config, since any log may quote the command.
  for (const [name, { text: value, offset }] of streamer || entries.length > 0 ? flags : []) {
    const key = SPARK_KEY_OF_FLAG.get(name);
    if (key) entries.push({ key, value, offset });
  }
  if (!streamer) return { form: "command-line flags", entries: entries.map(markVariable), streamer };
  const fromFlags = [...flags].flatMap(([name, { text: value, offset }]) => {
    // The multi-table streamer takes its tables' names from their own files, and ignores this flag.
    const key = streamer.multiTable && name === "target-table" ? undefined : KEY_OF_FLAG.get(name);
    return key ? [{ key, value: name === "op" ? value.toLowerCase() : value, offset }] : [];
  });
  return { form: "HoodieStreamer command line", entries: [...fromFlags, ...entries].map(markVariable), streamer };
}

/** Every offset stays the same. */
const withPlainConf = (text: string): string =>
  text.replace(GLUE_CONF, (_all, _quote, sign: string, _other, value: string) => ` --conf ${toSpaces(sign)} ${value} `);

const markVariable = (entry: ConfigEntry): ConfigEntry => ({ ...entry, unresolved: /^\$[{(\w]/.test(entry.value) });

function detectStreamer(flags: Map<string, Word>, words: Word[]): Streamer | null {
  const named = STREAMER_CLASS.exec(
    flags.get("class")?.text ?? words.find(({ text }) => STREAMER_CLASS.test(text))?.text ?? "",
  );
  const own = ["target-base-path", "source-class", "base-path-prefix"].some((name) => flags.has(name));
  if (!own && !(named && (flags.has("class") || flags.has("props")))) return null;
  return {
    multiTable: named?.[1] !== undefined || flags.has("base-path-prefix") || flags.has("config-folder"),
    flags: Object.fromEntries([...flags].map(([name, word]) => [name, word.text])),
  };
}

/** The words of the lines that have a flag, and of the line after each, which may hold its value. */
function splitFlagLines(text: string): Word[] {
  const words: Word[] = [];
  let afterFlag = false;
  for (const { 0: line, index } of text.matchAll(/\S.*/g)) {
    if (line.startsWith("#")) continue;
    const wanted = afterFlag;
    afterFlag = line.includes("--");
    if (!wanted && !afterFlag) continue;
    // A whole command may stand in quotes, as in the log of a scheduler.
    const start = Math.max(0, line.indexOf("spark-submit "));
    for (const word of line.slice(start).replace(BETWEEN_WORDS, " ").matchAll(WORD)) {
      const bare = word[0].replace(/"([^"]*)"|'([^']*)'/g, "$1$2");
      if (bare !== "-" && bare !== "--arg") words.push({ text: bare, offset: index + start + word.index });
    }
  }
  return words;
}
