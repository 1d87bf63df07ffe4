// What HoodieStreamer logs of its own config when it starts.
import { type ConfigEntry, toSpaces } from "./entry.js";

const ANNOUNCEMENT = /Creating (?:Hudi Streamer|delta streamer) with configs ?: ?/g;
/** HoodieStreamer logs one `key: value` on each line. Older releases log `{key=value, key=value}` on one line. */
const ON_A_LINE = /[\n\r]{1,2}([a-zA-Z][\w.-]*): (.*)/y;
const IN_BRACES = /(?:\{|, )([a-zA-Z][\w.-]*)=(.{0,20000}?)(?=, [a-z][\w-]{0,80}\.[\w.-]{1,200}=|\}$)/my;

/** Kafka's clients log every setting that they have, defaults included, each time that one is made. */
const KAFKA_DUMP = /Config values: ?(?:[\n\r]{1,2}[ \t]{1,16}[\w.]{1,200} =.*){1,500}/g;
/**
 * These keys differ between the tables of a multi-table run, which starts once for each table, so their values are left
 * out.
 */
const OF_ONE_TABLE = /\.(?:field|fields|file|root|topic|table|database|url|name|path)$|keygenerator/;

export const isMultiTableLog = (text: string): boolean =>
  /HoodieMultiTable|multi-table-(?:delta-)?streamer|tablesToBeIngested:/.test(text);

/** The settings of the first start-up, and the text with those of all start-ups and of Kafka's clients blanked. */
export function startUpSettings(text: string): { entries: ConfigEntry[]; rest: string } {
  let first: ConfigEntry[] | undefined;
  let rest = "";
  for (const { 0: announcement, index } of text.matchAll(ANNOUNCEMENT)) {
    const start = index + announcement.length;
    if (start < rest.length) continue;
    const pair = text[start] === "{" ? IN_BRACES : ON_A_LINE;
    const entries: ConfigEntry[] = [];
    let end = start;
    pair.lastIndex = start;
    for (let match = pair.exec(text); match; match = pair.exec(text)) {
      const [whole, key = "", value = ""] = match;
      const unresolved = value.endsWith("[...]") || value === "SENSITIVE_INFO_MASKED";
      entries.push({ key, value: value.trim(), offset: end + whole.indexOf(key), unresolved });
      end = pair.lastIndex;
    }
    first ??= entries;
    rest += text.slice(rest.length, start) + toSpaces(text.slice(start, end));
  }
  const entries = first && isMultiTableLog(text) ? first.filter(({ key }) => !OF_ONE_TABLE.test(key)) : first;
  return { entries: entries ?? [], rest: (rest + text.slice(rest.length)).replace(KAFKA_DUMP, toSpaces) };
}
