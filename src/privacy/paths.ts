// A path keeps its shape. Each part is replaced, unless it is Hudi's own or the name of a table.
import { MASK } from "../core/secrets.js";
import type { Kind, Names } from "./names.js";
import { hasPublicShape, UUID } from "./vocabulary.js";

const HUDI_PART = new RegExp(
  `^(?:${[
    String.raw`|\.{1,3}|…|\*|\.hoodie(?:_partition_metadata(?:\.parquet|\.orc)?)?|hoodie\.properties(?:\.backup)?`,
    "files|column_stats|bloom_filters|record_index|partition_stats|__HIVE_DEFAULT_PARTITION__|default",
    String.raw`stdin|stdout|stderr|(?:driver|executor(?:-\d{1,5})?)\.log|trace\.txt|writer\.properties`,
  ].join("|")})$`,
);
/** These are Hudi's only below `.hoodie`. */
const HOODIE_PART =
  /^(?:metadata|timeline|history|archived|index\.json|ckp_meta|view_storage_conf\.properties|MARKERS(?:\d{1,4}|\.type)|\.(?:temp|aux|schema|heartbeat|locks|bootstrap|index_defs|bucket_index|commits_\.archive\.[\d_-]{1,20}))$/;
/** The file id, and all that follows it in a base file, a log file or the marker of one. */
const DATA_FILE =
  /^(\.?)([^._]{1,200})(_[\d_-]{5,80}(?:\.(?:parquet|orc|hfile|lance|log|deletes|cdc|crc|marker\.[A-Z]{1,10}|[\d_-]{1,40})){1,5})$/;
const EXTENSION =
  /^(.+?)((?:\.(?:parquet|orc|avro|avsc|json|csv|txt|log|properties|conf|ya?ml|xml|jar|py|sql|zip|tar|tgz|gz|zstd?|lz4|snappy)){1,2})$/;
const BARE_UUID = new RegExp(`^${UUID}$`);
const URL_START = /^((?:jdbc:)?[a-z][a-z\d]{0,15}:)(?:\/\/([^/?;]*))?(?=[/?;]|$)/i;
const OBJECT_STORE = /^(?:s3[an]?|gs|abfss?|wasbs?|oss|cosn?|obs):/;
const LOCAL_HOST = /^(?:localhost|127\.0\.0\.1|0\.0\.0\.0|driver)$/;

export function redactPath(names: Names, path: string, kind: Kind = "path"): string {
  const [start = "", scheme = "", authority] = URL_START.exec(path) ?? [];
  const server = authority === undefined ? "" : `//${redactAuthority(names, authority, scheme)}`;
  const parts = path.slice(start.length).split("/");
  const hoodie = parts.indexOf(".hoodie");
  const redacted = parts.map((part, index) =>
    hoodie >= 0 && index > hoodie && (HOODIE_PART.test(part) || hasPublicShape(part))
      ? part
      : redactPart(names, part, kind),
  );
  return names.words(scheme) + server + redacted.join("/");
}

export const redactPartition = (names: Names, path: string): string => redactPath(names, path, "partition");

/** `host` or `host:port`. */
export function redactHost(names: Names, address: string, kind: Kind = "host"): string {
  const [, host = "", port = ""] = /^(.*?)(:\d{1,5})?$/s.exec(address) ?? [];
  return LOCAL_HOST.test(host) ? address : names.token(kind, host) + port;
}

/** Redacts a file id. In a file's name the id ends at the first underscore, so the token must not contain one. */
export function redactFileId(names: Names, id: string): string {
  return hasPublicShape(id) || BARE_UUID.test(id) ? id : names.keep(names.token("path", id).replace("_", "-"));
}

export function redactDataFile(names: Names, name: string): string | null {
  const [, dot, id, rest] = DATA_FILE.exec(name) ?? [];
  return id === undefined ? null : dot + (names.isKept(id) ? id : redactFileId(names, id)) + rest;
}

function redactAuthority(names: Names, authority: string, scheme: string): string {
  const at = authority.lastIndexOf("@");
  const host = redactHost(names, authority.slice(at + 1), OBJECT_STORE.test(scheme) ? "bucket" : "host");
  return at < 0 ? host : `${names.token("user", authority.slice(0, at).replace(`:${MASK}`, ""))}@${host}`;
}

/** Outside `.hoodie`, what looks like an instant or a version may be a partition's value. */
const isPublicFile = (name: string): boolean => /[a-z]/.test(name) && hasPublicShape(name);

function redactPart(names: Names, part: string, kind: Kind): string {
  if (HUDI_PART.test(part) || (kind === "path" && (names.isTable(part) || isPublicFile(part)))) return part;
  const dataFile = redactDataFile(names, part);
  if (dataFile !== null) return dataFile;
  const [, column, value] = /^(\w{1,128})=(.*)$/s.exec(part) ?? [];
  if (column !== undefined && value !== undefined) {
    return `${names.words(column)}=${HUDI_PART.test(value) ? value : names.token("partition", value)}`;
  }
  const [, stem = part, extension = ""] = (part.length < 1000 && EXTENSION.exec(part)) || [];
  return names.token(kind, stem) + extension;
}
