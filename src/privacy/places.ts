// Judges a word or a number by its place in a text. Any word can be somebody's value, so one stays only where its
// neighbours show that it belongs to a known message.
import type { Names } from "./names.js";
import { isOwnPair, isOwnPhrase, isOwnWord, isPublicPair, isPublicWord, isSaidPair } from "./vocabulary.js";
import { BETWEEN, FILLED_IN, pairsIn, toTerm } from "./word-pairs.js";

/**
 * Where a piece of text was found: the whole text, the position in it, and whether that text is one of this program's
 * own sentences.
 */
export interface PiecePlace {
  text: string;
  at: number;
  isProse: boolean;
}

/** The text on each side of a word, as far as its neighbours reach. */
export interface Surroundings {
  before: string;
  after: string;
}

const REACH = 60;
export const textAround = (text: string, start: number, end: number): Surroundings => ({
  before: text.slice(Math.max(0, start - REACH), start),
  after: text.slice(end, end + REACH),
});

const WORD = String.raw`[A-Za-z][A-Za-z\d]*(?:['’-][A-Za-z]+)*`;
const WORD_BEFORE = new RegExp(String.raw`(?<![\w./=@-])(${WORD})${BETWEEN}$`);
const WORD_AFTER = new RegExp(String.raw`^${BETWEEN}(${WORD})(?![\w/=@]|[.-]\w)`);
const neighboursIn = ({ before, after }: Surroundings): [string, string] => [
  toTerm(WORD_BEFORE.exec(before)?.[1] ?? ""),
  toTerm(WORD_AFTER.exec(after)?.[1] ?? ""),
];

/** These words are too common to reveal anything, wherever they appear. */
const GRAMMAR =
  /^(?:an?|the|and|or|but|not?|if|as|at|by|for|from|in|into|of|on|to|with|is|are|was|were|be|been|has|have|does|did|cannot|could|this|that|than|while|because|null|true|false)$/;
/** The keywords of SQL and the types of Java, which stand between names that pair with nothing. */
const KEYWORD =
  /^(?:select|insert|update|delete|merge|create|alter|drop|table|set|values|where|using|when|matched|then|between|join|limit|call|void|int|long|boolean|byte|double|float|string)$|^(?:Integer|Double|Float|String|Boolean|Decimal|Timestamp)$/;
/**
 * Hudi's actions, and the words that Java and Scala print for a missing value. They are kept because messages include
 * them as values, and the diagnosis reads them.
 */
const FILLED_IN_CONSTANT =
  /^(?:(?:delta|replace)?commit|(?:log)?compaction|clustering|clean|rollback|restore|savepoint|indexing|upsert|driver|localhost|true|false|null|None|Some|Option|Optional|Vector|List|Set|Map)$/;
/** What follows one of these is a value, unless a known message goes on in just that way. */
const VALUE_LABEL =
  /\b(?:partition(?:[ -]?path)?s?|(?:record)?key|bucket|host|user|topic|queue|value|customer|tenant|region)\s{0,2}[:=]?\s{0,2}[([]?$/i;
/**
 * Matches the ways in which Hudi's log lines introduce a partition. After one of these, even `in` or `new` is a private
 * value.
 */
const PARTITION_LABEL = /(?:partition ?path ?:?|partition ?:|\b(?:for|into) partition) ?$/i;
/**
 * Matches the text before a logger's name, before a constructor, and before the single word with which the JVM explains
 * an error.
 */
const CODE_BEFORE = /(?:\b(?:INFO|WARN|ERROR|DEBUG|FATAL)\s{1,2}|\.<|java\.lang\.\w+Error: )$/;
/**
 * Matches the text after the name of a function, and after the method in a call site such as `collect at Job.java:12`.
 */
const CODE_AFTER = /^\(|^ at [\w$<>]{1,50}(?:\.(?:java|scala|py)|:\d|$)/;

/**
 * Whether a plain word in a text from an input is part of a known message, and so can be kept. The word may have
 * hyphens.
 */
export function belongsToMessage(names: Names, word: string, around: Surroundings): boolean {
  const term = toTerm(word);
  const [last, next] = neighboursIn(around);
  const followsOwn = last !== FILLED_IN && isOwnPair(last, term);
  const leadsOwn = next !== FILLED_IN && isOwnPair(term, next);
  if (PARTITION_LABEL.test(around.before)) {
    return term === "path" || (followsOwn && (leadsOwn || around.after.startsWith(" `")));
  }
  if (GRAMMAR.test(term) && /\s$/.test(around.before) && /^\s/.test(around.after)) return true;
  if (!word.split(/['’-]/).every((part) => part.length < 3 || isPublicWord(part))) return false;
  const isLabelled = VALUE_LABEL.test(around.before);
  if (FILLED_IN_CONSTANT.test(word) && !isLabelled) return true;
  if (names.isHidden(word)) return isLabelled ? followsOwn && leadsOwn : followsOwn || leadsOwn;

  const isFilledIn = (neighbour: string): boolean =>
    !/^[a-z'-]+$/.test(neighbour) || names.isKept(neighbour) || !isPublicWord(neighbour);
  // One word between a colon and the end of a clause was filled in, as in `Changing view acls to: root`.
  const isAlone = /[a-z] ?: $/.test(around.before) && /^(?:$|[\r\n;,)\]}])/.test(around.after);
  const follows = isAlone ? followsOwn && !GRAMMAR.test(last) : last !== FILLED_IN && isPublicPair(last, term);
  const leads = next !== FILLED_IN && isPublicPair(term, next);
  const leadsValue = /^ ?[:=]?\s{1,2}\S/.test(around.after) && isFilledIn(next) && isPublicPair(term, FILLED_IN);
  if (isLabelled) return (followsOwn && /\w $/.test(around.before)) || (follows && (leads || leadsValue));
  // A surname is often a common word, so it goes with the name before it.
  if (/^[A-Z][a-z]/.test(word) && /(?<![\w.])[A-Z][a-z]+ $/.test(around.before)) return follows;
  const followsValue = /[^\s,:] $/.test(around.before) && isFilledIn(last) && isPublicPair(FILLED_IN, term);
  const isKnownName = /^[A-Z]+$/.test(word)
    ? isOwnPhrase(word) || KEYWORD.test(term)
    : KEYWORD.test(word) || (word.includes("-") && isOwnWord(word));
  return (
    follows ||
    leads ||
    leadsValue ||
    followsValue ||
    isKnownName ||
    CODE_BEFORE.test(around.before) ||
    CODE_AFTER.test(around.after)
  );
}

/** Matches the names that Hudi, Spark and Java give their classes, and that users seldom give to anything else. */
const NAME_OF_CODE =
  /Hoodie|Hudi|Spark|Flink|Hadoop|Parquet|Avro|Netty|Rdd|RDD|FileSystem|(?:Exception|Error|Impl|Utils?|Factory|Handler?|Executor|Endpoint|Backend|Exec|Strategy|Partitioner|Reader|Writer|BlockManager\w*|Policy|FileFormat)$|^[A-Z]+_LOCAL$|^(?:Long|Integer|Short|Byte|Double|Float|String|Boolean|Date|Timestamp|Binary|Null)Type$/;

/**
 * Whether an identifier such as `mapToPair` or `OrderState` is part of a known message, or stands where the name of a
 * class, a field or an error does.
 */
export function isNameInCode(word: string, around: Surroundings): boolean {
  const { before, after } = around;
  const [last, next] = neighboursIn(around);
  if (isPublicPair(last, toTerm(word)) || isPublicPair(toTerm(word), next)) return true;
  const isErrorClass = /(?:^|: )\[$/.test(before) && after.startsWith("] ");
  const isLabel = /^(?: ?[{=]|: | :| \(org\.)/.test(after) && !VALUE_LABEL.test(before);
  const isPermission = /\b(?:s3|dynamodb|glue|kms|sts|lakeformation):$/.test(before);
  return (
    isPermission ||
    NAME_OF_CODE.test(word) ||
    CODE_BEFORE.test(before) ||
    CODE_AFTER.test(after) ||
    isErrorClass ||
    isLabel
  );
}

/**
 * Whether a word in one of this program's own sentences can be kept. The private values that such a sentence quotes
 * have already been learned from the report's fields.
 */
export function belongsToProse(names: Names, word: string, around: Surroundings): boolean {
  const [[last, next], term] = [neighboursIn(around), toTerm(word)];
  const says = (first: string, second: string): boolean => isSaidPair(first, second) || isOwnPair(first, second);
  if ((last !== FILLED_IN && says(last, term)) || (next !== FILLED_IN && says(term, next))) return true;
  return (
    !names.isHidden(word) &&
    ((/^ [\d`]/.test(around.after) && says(term, FILLED_IN)) || (/\d $/.test(around.before) && says(FILLED_IN, term)))
  );
}

/** Whether a text is one of this program's sentences: most of its pairs of words are pairs that the program says. */
export function soundsLikeProse(text: string): boolean {
  const pairs = pairsIn(text.slice(0, 2000))
    .filter((pair) => !pair.includes(FILLED_IN))
    .map((pair) => pair.split(" "));
  const said = pairs.filter(([first = "", second = ""]) => isSaidPair(first, second) || isOwnPair(first, second));
  return said.length >= 2 && said.length >= 0.7 * pairs.length;
}

/**
 * Whether a quoted text is a message that the catalog knows, and so no value. It is if it has five words of such a message
 * in a row, at its start or after the message's first value.
 */
export function isKnownSentence(text: string): boolean {
  const isOwn = pairsIn(text.slice(0, 200))
    .slice(0, 8)
    .map((pair) => pair.split(" "))
    .map(([first = "", second = ""]) => isOwnPair(first, second));
  return isOwn.some((_, start) => isOwn.slice(start, start + 4).filter(Boolean).length === 4);
}

const COUNT_LABEL =
  /(?:\b(?:task|stage|job|TID|attempt|executor|rdd|shuffle|map|broadcast|batch|checkpoint|line|pos(?:ition)?|offset|index|port|code|status|exit|signal|version|size|length|limit|capacity|parallelism|count|total|took|taken|duration|timeout|expected|requested|exceeded|retry|epoch|size of|number of \w+)s?|Count|Size|Length|Id|Code|Ms)(?: ?(?:is|was|[:=]|=>))? ?[(#]?$|Files => $/i;
/** Matches the text before the precision and scale of a type, and before the fields of Spark's own objects. */
const ARGUMENT_OF_CODE = /(?:decimal(?:Type)?|char|fixed|timestamp|[a-z]Id|Vector|Set|Stage|RDD|local)[([][^()[\]]*$/i;
const UNIT_AFTER =
  /^(?:%| ?(?:[kmgt]i?b|[bkmg]|[mn]?s|sec|min|more|byte|(?:(?:output|missing|new|pending|log|base|file) )?[a-z]{2,20}[^\Wsiua]s)\b)/i;

/**
 * Whether a number in a text from an input can be kept. It can if the words around it say that it counts or measures
 * something. A small one can also be kept beside a word that has a number beside it in a known message.
 */
export function isQuantity(number: string, around: Surroundings): boolean {
  const { before, after } = around;
  if (
    /^[$€£#]/.test(number) ||
    VALUE_LABEL.test(before) ||
    /\b(?:id|pin|zip|account|order)(?::| is)? ?$/i.test(before)
  ) {
    return (
      /\b(?:partitions|exit value|from bucket)\s?[:=]?\s?$/i.test(before) || /^, (?:\w+_LOCAL|ANY|NO_PREF)/.test(after)
    );
  }
  const isHttpStatus = /^[45]\d\d$/.test(number) && /(?:",|HTTP\S*) $/.test(before);
  if (/^-?0$/.test(number) || COUNT_LABEL.test(before) || UNIT_AFTER.test(after) || isHttpStatus) return true;
  if (!/^-?\d{1,2}(?:\.\d)?$/.test(number)) return false;
  const [last, next] = neighboursIn(around);
  const isContinued = (word: string, isPair: boolean): boolean => word !== FILLED_IN && isPair;
  return (
    isContinued(last, isPublicPair(last, FILLED_IN)) ||
    isContinued(next, isPublicPair(FILLED_IN, next)) ||
    ARGUMENT_OF_CODE.test(before)
  );
}
