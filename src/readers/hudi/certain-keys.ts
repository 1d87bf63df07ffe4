// The keys that Hudi always writes into `hoodie.properties`. It writes keys in the order of their hashes, and its
// checksum covers only the table's name, so a missing key is the only trace of a cut at the end of a line.

type Values = ReadonlyMap<string, string>;

export const VERSION = "hoodie.table.version";
export const CHECKSUM = "hoodie.table.checksum";
const LAYOUT = "hoodie.timeline.layout.version";

/** The comment that HoodieTableConfig puts above the keys. Without it, a person or another program wrote the file. */
const HEADING = /^#(?:Updated at|Properties saved on) /;
/** The forms of that comment from Hudi 0.10, by when every table had a version. */
const NEWER_HEADING = /^#(?:Updated at |Properties saved on \d)/;

/** Each comment names the class in Hudi's source that writes the keys. */
function* certainKeys(values: Values, [heading = ""]: readonly string[]): Iterable<string> {
  if (values.has(CHECKSUM) || NEWER_HEADING.test(heading)) yield VERSION;
  if (!HEADING.test(heading)) return;
  // HoodieTableConfig.create. From 0.11 it also writes the key about partition columns, which no upgrade adds.
  yield "hoodie.table.type";
  if (values.has("hoodie.datasource.write.drop.partition.columns")) yield LAYOUT;
  if (Number(values.get(VERSION) ?? 0) < 8) return;
  // HoodieTableConfig.create and TableBuilder for a new table, and SevenToEightUpgradeHandler for an older one.
  yield* [LAYOUT, "hoodie.timeline.path", "hoodie.table.initial.version"];
  // HoodieSparkSqlWriter, the only writer that stores this default.
  if (values.get("hoodie.table.multiple.base.file.formats.enable") === "false")
    yield* ["hoodie.populate.meta.fields", "hoodie.table.base.file.format"];
}

export const lacksCertainKey = (values: Values, header: readonly string[]): boolean =>
  [...certainKeys(values, header)].some((key) => !values.get(key));

/** Every table that was made with Hudi 0.5.1 or later has this key. No upgrade before 1.0 adds it to an older one. */
export const lacksLayout = (values: Values, [heading = ""]: readonly string[]): boolean =>
  HEADING.test(heading) && values.has(VERSION) && !values.has(LAYOUT);

/** Hudi has written a checksum since table version 4, and adds one when it upgrades a table to that version. */
export const lacksChecksum = (values: Values, [heading = ""]: readonly string[]): boolean =>
  HEADING.test(heading) && Number(values.get(VERSION)) >= 4 && !values.has(CHECKSUM);
