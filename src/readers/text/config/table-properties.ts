// Tells a `hoodie.properties` from the writer's config that may be pasted above or below it.
import type { LineIndex } from "../plain/lines.js";
import type { ConfigEntry } from "./entry.js";

/** Keys that Hudi writes into `hoodie.properties` and that a writer is not given. */
const TABLE_ONLY = /^hoodie\.(?:table\.(?:version|checksum|(?:recordkey|partition)\.fields)|archivelog\.folder)$/;
const WRITER_ONLY =
  /^hoodie\.datasource\.write\.(?:operation|table\.type|(?:recordkey|partitionpath|precombine)\.field)$/;
/** Any key that `hoodie.properties` can hold. */
const OF_A_TABLE =
  /^hoodie\.(?:table|archivelog|timeline|database|populate|partition\.metafile|record\.merge|bootstrap|keygen|compaction\.(?:payload|record)|datasource\.write\.(?:drop|hive_style|partitionpath\.urlencode))/;

const has = (entries: ConfigEntry[], keys: RegExp): boolean => entries.some(({ key }) => keys.test(key));
const isTable = (entries: ConfigEntry[]): boolean =>
  has(entries, /^hoodie\.table\.checksum$/) || (has(entries, TABLE_ONLY) && !has(entries, WRITER_ONLY));

export function tableEntries(entries: ConfigEntry[], lines: LineIndex, source: string): ConfigEntry[] {
  if (/(?:^|[\\/])hoodie\.properties(?:\.backup)?$/.test(source) && !has(entries, WRITER_ONLY)) return entries;
  const paragraphs = groupByParagraph(entries, lines);
  if (!paragraphs.some(isTable)) return [];
  return paragraphs.filter((some) => isTable(some) || some.every(({ key }) => OF_A_TABLE.test(key))).flat();
}

function groupByParagraph(entries: ConfigEntry[], lines: LineIndex): ConfigEntry[][] {
  const paragraphs: ConfigEntry[][] = [];
  let previous = -1;
  for (const entry of entries) {
    const line = lines.lineAt(entry.offset);
    if (line > previous + 1) paragraphs.push([]);
    paragraphs.at(-1)?.push(entry);
    previous = line;
  }
  return paragraphs;
}
