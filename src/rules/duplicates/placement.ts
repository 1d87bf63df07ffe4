// Duplicates that come of a change in how a key is spelled or placed, or of files that should not be live.
import type { Origin } from "../../derive/keys/incidents.js";
import { bucketNumber } from "../../derive/keys/writes.js";
import { type Case, defineCause, fieldNames } from "./cause.js";

const ON_THE_COPY =
  "Keys that were first written after the change would then be inserted again, so use this setting on the corrected copy, not on this table.";

export const keyRespelled = defineCause({
  id: "keys-in-two-encodings",
  about: "one record under two encodings of its key",
  mechanism: "key-spelling",
  explain({ first: { earlier, later }, keys, culprit, hasRows, setting, analysis: { table, spelling } }) {
    const fields = fieldNames(table.properties.recordKeyFields, "the key fields");
    const example = hasRows
      ? ` A key that was stored as \`${earlier.storedKey}\` is now written as \`${later.storedKey}\`.`
      : "";
    const title = `The encoding of the record key changed: ${culprit.toLowerCase()} inserted ${keys} again in a new form.`;
    const hidden = `No \`_hoodie_record_key\` repeats because of this, but ${fields} does.`;
    const differsInPrefix =
      earlier.storedKey.startsWith(spelling.prefix) !== later.storedKey.startsWith(spelling.prefix);
    if (spelling.zoneOffset !== null && !differsInPrefix) {
      return {
        title,
        detail: `A bulk insert writes a timestamp in a key as text, and other writes as a number.${example} ${hidden}`,
        action:
          "Stop the writer, make the corrected copy below, and write to that with the setting that makes every operation use the text.",
        changes: [setting("hoodie.datasource.write.keygenerator.consistent.logical.timestamp.enabled", "true")],
        risk: ON_THE_COPY,
      };
    }
    return {
      title,
      detail: `With one key field, ComplexKeyGenerator puts the field's name in the key in some releases and not in others.${example} ${hidden}`,
      action:
        "Stop the writer, because each update of an older record adds a row. The table now holds both forms, so no setting mends it. Make the corrected copy below with the Hudi release that the writer uses, and write to that.",
    };
  },
});

const MOST_BUCKETS = 10_000;
const KEYS_TO_FIT = 200;

export const bucketCountChanged = defineCause({
  id: "keys-in-two-buckets",
  about: "a key in two buckets of one partition, after the number of buckets changed",
  mechanism: "bucket-count",
  explain(found) {
    const { first, keys, culprit, hasRows } = found;
    const [before, after] = hasRows ? (["earlier", "later"] as const).map((side) => bucketCount(found, side)) : [];
    const isKnown = before && after;
    const example = hasRows
      ? ` The key \`${first.later.storedKey}\` is in buckets ${bucketNumber(first.earlier)} and ${bucketNumber(first.later)}.`
      : "";
    return {
      title: `The bucket ${isKnown ? `count changed from ${before} to ${after}` : "count or the hash field changed"}: ${culprit.toLowerCase()} put ${keys} in a second bucket.`,
      detail: `The bucket index works out a key's file group from its hash and the number of buckets, and looks nowhere else.${example}`,
      action:
        "Stop the writer, because the rows are now placed in two ways. Make the corrected copy below, and give it and every writer one `hoodie.bucket.index.num.buckets` and one `hoodie.bucket.index.hash.field`.",
    };
  },
});

/** The one number of buckets that puts all these rows where they are, if they were hashed on the whole record key. */
function bucketCount({ incidents, first, analysis }: Case, side: "earlier" | "later"): number | null {
  const rows = incidents
    .filter(({ later }) => later.partition === first.later.partition)
    .slice(0, KEYS_TO_FIT)
    .map((incident) => incident[side]);
  const fields = analysis.table.properties.recordKeyFields;
  const valuesIn = ({ storedKey }: Origin): string[] =>
    storedKey.startsWith(`${fields[0]}:`)
      ? storedKey.split(",").map((part) => part.slice(part.indexOf(":") + 1))
      : [storedKey];
  const placed = rows.map((row) => ({
    hash: javaHash(valuesIn(row).map(hashOfText), 1) & 0x7fffffff,
    bucket: bucketNumber(row),
  }));
  const fitting: number[] = [];
  for (let buckets = 1; buckets <= MOST_BUCKETS; buckets++) {
    if (placed.every(({ hash, bucket }) => hash % buckets === bucket)) fitting.push(buckets);
  }
  return fitting.length === 1 ? (fitting[0] ?? null) : null;
}

const javaHash = (parts: number[], start: number): number =>
  parts.reduce((hash, part) => (Math.imul(31, hash) + part) | 0, start);
const hashOfText = (text: string): number =>
  javaHash(
    text.split("").map((unit) => unit.charCodeAt(0)),
    0,
  );

export const strayFile = defineCause({
  id: "keys-in-stray-file",
  about: "a second live base file, which no commit names",
  mechanism: "stray-file",
  explain: ({ first: { earlier, later }, keys, setting }) => ({
    title: `A second live base file, ${later.write ? `which commit ${later.commit} does not name` : `left by the failed write ${later.commit}`}, repeats ${keys}.`,
    detail: `\`${later.path}\` holds the same keys as \`${earlier.path}\`. ${later.write ? "A retried or speculative task can leave such a file. Readers that list storage take it for committed, because of the time in its name." : "No rollback deleted it. Readers take a file that is older than the active timeline for committed."}`,
    action:
      "Check that nothing but Hudi writes or copies files into the table, and that Spark does not run write tasks twice. `hudi-rca table health TABLE --full-scan` lists the files that no commit owns.",
    changes: later.write ? [setting("spark.speculation", "false")] : [],
  }),
});

export const replacedGroupIsLive = defineCause({
  id: "keys-in-replaced-group",
  about: "a file group that was replaced, and that readers see again",
  mechanism: "replaced-group-is-live",
  explain: ({ first: { earlier, later }, keys }) => ({
    title: `Two live base files hold the same ${keys}, although commit ${later.commit} had replaced one of them.`,
    detail: `Only that commit hid \`${earlier.path}\`. That commit is no longer on the active timeline as a replacement, and the cleaner had not deleted the file, so readers see it again.`,
    action:
      "Keep the cleaner running, so that replaced files are deleted before their commit is archived. `hudi-rca table health TABLE` shows whether it is behind.",
  }),
});
