// A setting's value is kept when its key and its form show that it is a switch, a size, a choice, a class or a column.

import { bareKey } from "../catalog/config.js";
import { keyForms, spellingsOf } from "../catalog/config-keys.js";
import { flinkOptionNames } from "../catalog/flink-options.js";
import { isSecretKey, MASK, maskText } from "../core/secrets.js";
import type { Names } from "./names.js";
import { redactHost, redactPath } from "./paths.js";
import { redactSchema } from "./schemas.js";
import { hasPublicShape, isOwnWord, isPublicClass, isPublicWord } from "./vocabulary.js";

const SWITCH = /^(?:true|false|on|off|null|none|\*{8,9}(?:\(redacted\))?|)$/i;
const QUANTITY = /^[-+]?\d[\d,_]{0,24}(?:\.\d{1,20})?(?:e[-+]?\d{1,3})? ?(?:[kmgtp]i?b?|b|[mun]?s|min|[hdl%])?$/i;
const PRODUCT_KEY =
  /^(?:_?\.?hoodie|fs|dfs|parquet|mapreduce|hive|write|read|compaction|clustering|clean|archive|index|metadata|execution)\./;
const PLATFORM_KEY =
  /^spark\.(?:hoodie|sql|executor|driver|memory|shuffle|task|default|dynamicAllocation|speculation|network|rpc|kryo\w{0,12}|serializer|scheduler|yarn|kubernetes|eventLog|io|storage|stage|locality|cores|submit|master|hadoop|python|streaming|rdd|ui|jars)\b/;
const PRODUCT_FLAG =
  /^--(?:op|table-type|base-file-format|source-limit|(?:min|max)-[\w-]+|retry-[\w-]+|(?:driver|executor)-(?:memory|cores)|num-executors|deploy-mode)$/;
/** Matches Hudi's options as Spark, Flink, SQL and HoodieStreamer spell them. */
const HUDI_OPTION = /hoodie\.|^(?:write\.|hive_sync\.|precombine|primaryKey|ordering|--source-|--target-)/i;
const LIKE_A_HUDI_KEY = /^(?:spark\.)?_?h[oud]{2,4}[ie]{1,2}\.[\w.-]{1,200}$/i;
/** Keys under these go on with names that the user chose. */
const OPEN_PREFIX = /\.(?:ingestion|custom|kafka|hadoop|fs)\./;
const TABLE_KEY = /(?:^|[.-])(?:table[._-]?name|hive_sync\.(?:table|database)|database\.name|target-table)$/i;
const COLUMN_KEY = /(?:[._-](?:fields?|columns?|column\.list)|primaryKey|preCombineField)$/i;
const COLUMNS = /^[\p{L}\p{N}_.:, -]{1,2000}$/u;
const DATE_PATTERN = /^(?:[yYMdDHhmsSZXEa\s:/.,_=+-]|'\w{1,8}=?'|T){1,200}$/;
const HOST_KEY = /(?:host(?:name)?|address|servers|url|uris?|quorum|endpoint)$/i;
/** Matches keys whose value names something of the user's, even if that value is a number or a common word. */
const NAMING_KEY =
  /(?:user(?:name)?|owner|topic|queue|[._-]name|[._-]id|identifier|account|bucket|path|dir|folder|prefix|database|table|checkpoint|partitions?[._](?:\w{1,12}\.)?(?:selected|list|to\.delete|partition|pattern)|\.value|Env\.\w+|label\.\S+|tags?)$/i;
const FLINK_CHOICE =
  /^(?:connector=hudi|table\.type=(?:COPY_ON_WRITE|MERGE_ON_READ)|index\.type=(?:BUCKET|FLINK_STATE))$/i;
const OWN_FOLDER = /^(?:archived|timeline|history)$/;
const MASTER = /^(?:local(?:-cluster)?(?:\[[\d*, ]{1,30}\])?|yarn)$/;
const COUNTER = /(?:size|count|bytes|length|timeout|code|status|attempt|batch|version|limit|retries|port|millis|Ms)$/i;

export const isPlatformKey = (key: string): boolean => PLATFORM_KEY.test(key);

/** A misspelled key of Hudi's has to stay as it was typed. Other keys can hold the name of a bucket or an account. */
export function redactKey(names: Names, key: string): string {
  const isHudis =
    keyForms(bareKey(key)).length > 0 ||
    flinkOptionNames().has(key) ||
    (LIKE_A_HUDI_KEY.test(key) && !OPEN_PREFIX.test(key));
  return isHudis ? names.keep(key) : names.words(key);
}

export function redactSetting(names: Names, key: string, stored: string): string {
  const value = stored.trim();
  if (SWITCH.test(value)) return stored;
  if (isSecretKey(key)) return MASK;
  if (maskText(value) !== value) return redactPlace(names, key, maskText(value));
  const isHudis = HUDI_OPTION.test(key);
  if (isHudis && TABLE_KEY.test(key) && /^[\w.-]{1,256}$/.test(value)) return names.keepTable(stored);
  if (isHudis && COLUMN_KEY.test(key) && COLUMNS.test(value) && !/partitions?\.(?:value|selected)/.test(key)) {
    for (const column of value.split(/[,:]/)) names.keep(column.trim());
    return names.keep(stored);
  }
  if (/schema/i.test(key) && value.startsWith("{")) return redactSchema(names, value);
  if (/checkpoint(?:\.key(?:\.v2)?|\.reset[._]key(?:\.v2)?)?$/.test(key)) return redactCheckpoint(names, value);
  if (isHarmless(key, value)) return names.keep(stored);
  if (value.includes(",")) return value.replace(/[^,]+/g, (item) => redactItem(names, key, item));
  return redactItem(names, key, value);
}

function redactItem(names: Names, key: string, item: string): string {
  if (isHarmless(key, item.trim())) return item;
  if (/^[\w.-]+:hudi-[\w.-]+:[\w.-]+$/.test(item)) return item.replace(/[^:]+/g, (part) => mavenPart(names, part));
  // The user's own class keeps its shape, so that a trace which names it still agrees.
  if (/^(?:[a-z_]\w{0,60}\.){1,12}[A-Z][\w$]{0,200}$/.test(item)) return names.words(item);
  return redactPlace(names, key, item);
}

const mavenPart = (names: Names, part: string): string =>
  hasPublicShape(part) || hasPublicShape(`${part}.jar`) ? part : names.words(part);

function redactPlace(names: Names, key: string, value: string): string {
  if (/^\S+$/.test(value) && (value.includes("/") || value.endsWith(".jar"))) return redactPath(names, value);
  if (HOST_KEY.test(key)) return redactHost(names, value);
  return names.token(/user/i.test(key) ? "user" : /topic/i.test(key) ? "topic" : "value", value);
}

function isHarmless(key: string, value: string): boolean {
  if (FLINK_CHOICE.test(`${key}=${value}`)) return true;
  if (isPublicClass(value) || (key.endsWith("master") && MASTER.test(value))) return true;
  if (/(?:date|time)[._]?format$/i.test(key)) return DATE_PATTERN.test(value);
  if (/hoodie\.(?:archivelog|timeline)\./.test(key) && OWN_FOLDER.test(value)) return true;
  const forms = spellingsOf(bareKey(key)).flatMap(keyForms);
  if (forms.some((form) => form.default === value)) return true;
  // For a key with a type or a fixed set of values, any short value is kept, because a wrong value is exactly what the
  // reader needs to see.
  if (forms.some(({ type, values }) => type !== "string" || values)) return /^[\w .,+-]{1,40}$/.test(value);
  if (NAMING_KEY.test(key) || HOST_KEY.test(key)) return false;
  const isProducts = isPlatformKey(key) || PRODUCT_KEY.test(key) || PRODUCT_FLAG.test(key);
  if (hasPublicShape(value)) return true;
  if (QUANTITY.test(value)) return isProducts || COUNTER.test(key);
  if (isProducts && /(?:mode|codec|policy|level)$/i.test(key)) return /^\w{1,30}$/.test(value);
  if (isProducts) return /^[\w-]{1,60}$/.test(value) && value.split("-").every(isPublicWord);
  if (/action|operation/i.test(key)) return isOwnWord(value);
  return /^[A-Z_]{3,40}$/.test(value) && isOwnWord(value) && /type|state|mode|code/i.test(key);
}

/** Offsets, times and batch numbers stay, since their movement is the evidence. */
export function redactCheckpoint(names: Names, checkpoint: string): string {
  const [, topic, offsets] = /^([\w.-]+)(,\d+:[\d:,]+)$/.exec(checkpoint) ?? [];
  if (topic !== undefined) return names.token("topic", topic) + offsets;
  const [, writer, batch] = /^\{\s*"([^"]*)"\s*:\s*"?(\d+)"?\s*\}$/.exec(checkpoint) ?? [];
  if (writer !== undefined) return JSON.stringify({ [names.token("app", writer)]: batch });
  const [, time, file] = /^(1\d{12}|20\d{12}|20\d{15})(?:#(.*))?$/s.exec(checkpoint) ?? [];
  if (time === undefined) return names.token("value", checkpoint);
  return file === undefined ? names.keep(time) : `${time}#${redactPath(names, file)}`;
}
