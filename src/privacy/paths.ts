// A path keeps its shape. Each part is replaced, unless it is Hudi's own or the name of a table.
import { MASK } from "../core/secrets.js";
import type { Kind, Names } from "./names.js";
import { hasPublicShape, isApplicationId, UUID } from "./vocabulary.js";

/** What Hudi names itself in a table's folders, and the signs with which a path is shortened. */
const HUDI_PART =
  /^(?:|\.{1,3}|…|\*|\.hoodie(?:_partition_metadata(?:\.parquet|\.orc)?)?|hoodie\.properties(?:\.backup)?|__HIVE_DEFAULT_PARTITION__)$/;
const COMMON_FILE = /^(?:stdin|stdout|stderr|(?:driver|executor(?:-\d{1,5})?)\.log|trace\.txt|writer\.properties)$/;
/** These are Hudi's only in the metadata table. A data table can have a partition of the same name. */
const METADATA_PARTITION = /^(?:files|column_stats|bloom_filters|record_index|partition_stats)$/;
/** Below `.hoodie`, a partition's folders follow a folder of one of these, such as `.temp/<instant>`. */
const HOLDS_PARTITIONS = /^\.(?:temp|bucket_index)$/;
const MARKER_LIST = /^MARKERS(?:\d{1,4}|\.type)$/;
const METADATA_TABLE = ".hoodie/metadata/";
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
  return names.words(scheme) + server + redactParts(names, path.slice(start.length).split("/"), kind).join("/");
}

function redactParts(names: Names, parts: string[], kind: Kind): string[] {
  const hoodie = parts.indexOf(".hoodie");
  const isInMetadataTable = hoodie >= 0 && parts[hoodie + 1] === "metadata";
  const holder = hoodie < 0 ? -1 : parts.findIndex((part, index) => index > hoodie && HOLDS_PARTITIONS.test(part));
  return parts.map((part, index) => {
    const isLast = index === parts.length - 1;
    if (hoodie < 0 || index <= hoodie) return redactPart(names, part, kind, isLast);
    if (isInMetadataTable && METADATA_PARTITION.test(part)) return part;
    const isPartition = holder >= 0 && index > holder + 1;
    const isHudis = isPartition ? isLast && MARKER_LIST.test(part) : HOODIE_PART.test(part) || hasPublicShape(part);
    return isHudis ? part : redactPart(names, part, isPartition ? "partition" : kind, isLast);
  });
}

export const redactPartition = (names: Names, path: string): string => redactPath(names, path, "partition");

/** Redacts a partition of the metadata table, or a path from that table's root. */
export const redactMetadataPartition = (names: Names, path: string): string =>
  redactPartition(names, METADATA_TABLE + path).slice(METADATA_TABLE.length);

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

/** Outside `.hoodie`, what looks like an instant or a version may be a partition's value, and so may any folder. */
const isPublicName = (name: string, isLast: boolean): boolean =>
  isLast ? COMMON_FILE.test(name) || (/[a-z]/.test(name) && hasPublicShape(name)) : isApplicationId(name);

function redactPart(names: Names, part: string, kind: Kind, isLast: boolean): string {
  if (HUDI_PART.test(part) || (kind === "path" && (names.isTable(part) || isPublicName(part, isLast)))) return part;
  const dataFile = redactDataFile(names, part);
  if (dataFile !== null) return dataFile;
  const [, column, value] = /^(\w{1,128})=(.*)$/s.exec(part) ?? [];
  if (column !== undefined && value !== undefined) {
    return `${names.words(column)}=${HUDI_PART.test(value) ? value : redactFolder(names, value, "partition")}`;
  }
  const [, stem = part, extension = ""] = (part.length < 1000 && EXTENSION.exec(part)) || [];
  // This prefix shows that Spark or Hive wrote the file, and not Hudi.
  const prefix = extension && /^part-\d{5}/.test(stem) ? "part-" : "";
  return prefix + redactFolder(names, stem, kind) + extension;
}

function redactFolder(names: Names, name: string, kind: Kind): string {
  if (name === "default" && names.isDefaultPartitionHudis) return name;
  // Every log names the partitions of the metadata table, often with nothing to show which table they are of.
  return METADATA_PARTITION.test(name) ? names.tokenHereOnly("partition", name) : names.token(kind, name);
}
