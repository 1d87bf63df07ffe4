// Finds the secrets that follow a name, as in `password=x`. When it is unclear where a value ends, the longer reading
// is masked. The search resumes at the end of each value, and every other look-ahead is bounded, so the time is linear.
import { endsInAmbiguousWord, isSecretKey, SECRET_WORD } from "./secret-names.js";

export type SecretSpan = [start: number, end: number];

const NAME_END = new RegExp(`(?:${SECRET_WORD}|pass\\b)[\\w.-]{0,120}`, "gi");
const LONGEST_NAME_START = 120;

/** A quote, also as JSON, XML and URLs escape it. */
const QUOTE = String.raw`(?:\\{0,7}["'\x60]|[“”‘’]|&quot;|&#(?:34|39);|%22)`;
const OPENS_STRING = `(?=(?:[bruf]{0,2}|[en])${QUOTE})`;
const SIGN = String.raw`(?:=>|:=|={1,2}|->|→|[:：＝]|%3[AD]|\\u003d)`;
const sticky = (source: string): RegExp => new RegExp(source, "iy");

/** What can stand between a name and its value, in the order in which they are tried. */
const XML_CONTENT = sticky(
  String.raw`(?:</(?:name|key)>(?:\s|\\n|<(?:description|final)>[^<]{0,500}</\w+>){0,80}<(?:value|string))?"?(?: [^<>]{0,100}[^/])?>\s{0,80}(?:<!\[CDATA\[)?`,
);
/** The fields that a store of secrets puts between a name and its value, such as `"Type": "SecureString",`. */
const FIELDS_BETWEEN = String.raw`(?:${QUOTE}?(?:type|description|version|arn|sensitive)${QUOTE}? ?[=:] ?[^,\n{}]{1,200}[,\n]\s{0,40}){0,3}`;
const SEPARATORS = [
  // The name is itself a value: `{"name": "DB_PASSWORD", "value": "x"}` in JSON, YAML, XML or a `toString`.
  String.raw`${QUOTE}?[,;]?(?:\s|\\n){0,80}${FIELDS_BETWEEN}${QUOTE}?(?:parameter)?value${QUOTE}?\s{0,8}[=:]\s{0,8}`,
  // `.option("password", "x")`, `put(PASSWORD, "x")` and `['--password', 'x']`, but not a list of names.
  String.raw`(?:${QUOTE}|(?<=\([\w.]{1,120}))\s{0,40},\s{0,80}${OPENS_STRING}`,
  // `password: str = "x"`, `conf["password"] = "x"`, `password=x`, and a value on the next line.
  `: ?str(?:ing)? ?= ?`,
  String.raw`${QUOTE}?[\])]?[ \t]{0,80}${SIGN}(?:[ \t]{0,80}\\?\r?\n[ \t]{1,40}(?!at |[\w.-]{1,80}: ?)(?=\S)|[ \t]{0,80})`,
  // A connection pool prints its settings as `password......x`.
  String.raw`\.{4,80}(?=[^\s.])`,
  // `setPassword("x")`, SQL's `password 'x'`, and a sentence that quotes the value.
  String.raw`(?:\(\s{0,40}|${QUOTE}?(?: (?:is|was|(?:is )?set to|from|to|of))?[ \t]{1,40})${OPENS_STRING}`,
].map(sticky);
const AFTER_FLAG = sticky(String.raw`${QUOTE}?,?(?:\s|\\\r?\n){1,80}(?:--arg\s{1,8})?(?!--|-\w\s)(?=\S)`);
/**
 * The separators that count only after a name that cannot be an ordinary word. They occur in `spark-defaults.conf`, a
 * Scala pair, a table's row and `ENV DB_PASSWORD x`.
 */
const AFTER_SETTING = sticky(String.raw`(?:,(?! )|[ \t]{0,80}\|[ \t]{0,8}|[ \t]{1,80})(?=\S)`);
const AFTER_WORD = sticky(
  String.raw`(?:(?: (?:for|of)(?: [\w'.@-]{1,60}){1,3}?)? (?:is|was|set to):?| -)?(?:,?\s{1,8}[([]?|[[,]|\((?=[^\s.:()]{1,200}\)))(?=\S)`,
);
/** A sentence sets one word off with brackets or a tab. */
const SET_OFF = sticky(String.raw`(?: [([<](?=[^\s()[\]<>]{4,200}[)\]>])|\t(?=\S{1,200}(?:\r?\n|$)))`);
/** A value that is the call of a function, whose arguments can hold a default. */
const CALL = sticky(String.raw`[\w.]{1,100}\(${QUOTE}[^\n]*`);

/** A quote that is never closed runs to the end of its line, since messages get cut short. */
const QUOTED = sticky(
  `(?:[bruf]{0,2}|[en])(?:${[
    `"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)`,
    String.raw`(\\{1,7}["']|&quot;|&#3[49];|%22).*?(?:(?<!\\)\1|$|(?=[\r\n]))`,
    // A doubled or escaped quote, or one with more text right behind it, does not end the value.
    String.raw`(["'\x60]).*?(?:(?<!\\)\2(?![^\s,;:)\]}>&\\/|.])|$|(?=[\r\n]))`,
    String.raw`[“‘].*?(?:[”’]|$|(?=[\r\n]))`,
  ].join("|")})`,
);
const YAML_BLOCK = sticky(String.raw`[|>][+-]?(?:\r?\n[ \t]{1,40}\S.*){1,200}`);
/** JDBC sets a value off with braces, and doubles a brace inside it. */
const BRACKETED = sticky(
  String.raw`\{.*?(?:(?<!\})\}(?:\}\})*(?=[\s;,"']|$)|$|(?=[\r\n]))|[[(].*?(?:[\])](?=[\s;,)}"']|$)|$|(?=[\r\n]))`,
);
/** A text can be masked twice, and the second time must leave what follows the mask. */
const MASKED = sticky(String.raw`\*{8}(?![^\s,;&)}\]"'\x60…])`);
const WORD = sticky(String.raw`\S{0,200}`);
const WORD_IN_BRACKETS = sticky(String.raw`[^\s)\]>]*`);
const WHOLE_WORD = sticky(String.raw`\S*`);

const NEXT_KEY = String.raw`(?:[A-Za-z_][\w.-]{2,200}(?:=(?![=\s]|$)| (?:=|->) |: )|["'][\w.-]{1,200}["'] ?:|--[a-z]|-[DX][a-z])`;
const LINE_END = String.raw`(?<!\\)\r?\n|$`;
/** The end of a JSON or Python string that holds the whole assignment. */
const STRING_END = String.raw`\\{0,7}["'](?:, ?\\{0,7}["']|[\])}]{1,9}(?:[\s,]|$))`;
const endingAt = (next: string): RegExp => new RegExp(`${next}|${STRING_END}|${LINE_END}`, "g");
/**
 * An unquoted value ends where the next pair of its list starts. The character before its name shows which separator
 * that list uses.
 */
const VALUE_ENDS: [before: RegExp, end: RegExp][] = [
  [/`$/, endingAt("`")],
  [/"$/, endingAt(String.raw`\\{0,7}"(?!\w)`)],
  [/'$/, endingAt(String.raw`'(?!\w)`)],
  [/;$/, endingAt(`; ?${NEXT_KEY}`)],
  [/[?&]$/, endingAt(`&${NEXT_KEY}|\\s`)],
  [/(?:, ?|[{([])$/, endingAt(`, ?${NEXT_KEY}|\\), ?\\(`)],
  [/(?:^|\n)[ \t]*$/, endingAt(`, ${NEXT_KEY}`)],
];
const ANY_END = endingAt(`[,;]? ${NEXT_KEY}|;${NEXT_KEY}`);
const END_OF_LINE = new RegExp(LINE_END, "g");

/** Names that are also words of Java's and AWS's messages, as in `Unable to load credentials: Profile file is missing`. */
const COMMON_WORD = /^(?:tokens?|credentials?|pass|auth|secrets?)$/i;
/**
 * MySQL says whether a password was given, and a parser calls any word a token. Kubernetes and AWS give a secret's name,
 * and AWS the action on it that was denied.
 */
const NOT_ABOUT_A_VALUE =
  /using password: (?:YES|NO)\)|(?:Unrecognized|Unexpected) token(?: '|: [A-Z_]+\b)|secrets "[a-z\d.-]+" (?:is|not) |aws:secretsmanager:|secretsmanager:[A-Z][a-z]|\d{12}:secret:/;
/** A logger or an exception, whose message follows its name and a colon. */
const CLASS_NAME = /(?:(?:INFO|WARN|ERROR|DEBUG) +(?:\w+\.)*|\$|(?:[a-z]+\.){3})[A-Z][a-z]\w*$/;
/** The values of these keys contain `key=value` pairs themselves, so the next pair does not mark their end. */
const HOLDS_PAIRS = /(?:authorization|cookie|jaas[._]config|connection[._-]?string)$/i;
/**
 * Matches letters mixed with digits or punctuation, unless they form a path, a class name, a setting's key or a
 * constant.
 */
const LOOKS_RANDOM =
  /^(?!\w+:\/|\/|[A-Z_]+\b|[a-z]+(?:[._-][A-Za-z]+)+\b)(?=.*[A-Za-z]).*(?:\d|[!#$%^&*+@][\w!]|\w:\w)/;
const looksRandom = (word: string): boolean => word.length >= 6 && LOOKS_RANDOM.test(word.slice(0, 200));

/**
 * What follows the name of a column: a number, a type, another column or, with no space, its part of a record key. A
 * name that stands in a list has none of these.
 */
const AFTER_COLUMN = sticky(
  String.raw`:\S|["'\x60]?, |["'\x60]? ?[=:] ?(?:-?\d{1,9}|(?:(?:optional|required) )?(?:string|u?int\w{0,4}|bigint|long|double|binary|decimal|null)|\w{1,60}#\d+L?|\w{1,20}\.[a-z_]{1,60})(?![^\s,;/)(>\]}"'\x60])`,
);

/** Where a sticky pattern's match ends, or 0 when it does not match at `at`. */
function endOfMatch(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : 0;
}

export function namedSecrets(text: string): SecretSpan[] {
  const spans: SecretSpan[] = [];
  NAME_END.lastIndex = 0;
  for (let found = NAME_END.exec(text); found; found = NAME_END.exec(text)) {
    let start = found.index;
    while (found.index - start < LONGEST_NAME_START && /[\w.-]/.test(text.charAt(start - 1))) start--;
    const name = text.slice(start, NAME_END.lastIndex).replace(/-$|\.{4}.*/, "");
    if (!isSecretKey(name)) continue;
    const span = valueAfter(text, name, start);
    if (!span || span[1] <= span[0]) continue;
    spans.push(span);
    NAME_END.lastIndex = span[1];
  }
  return spans;
}

function valueAfter(text: string, name: string, nameStart: number): SecretSpan | null {
  const nameEnd = nameStart + name.length;
  const before = text.slice(Math.max(0, nameStart - 20), nameStart);
  const after = (separator: RegExp): number => endOfMatch(separator, text, nameEnd);
  const isColumn = endsInAmbiguousWord(name) && !/\..*\./.test(name) && (before.endsWith("/") || after(AFTER_COLUMN));
  if (isColumn || isAboutNoValue(text, nameStart, nameEnd)) return null;
  const inXml = /<(?:\w+:|name>|key>|\w+ (?:key|name)=")?$/.test(before) && after(XML_CONTENT);
  if (inXml) return [inXml, endOfXmlContent(text, inXml)];

  const assigned = SEPARATORS.map(after).find(Boolean);
  const isCommonWord = (COMMON_WORD.test(name) && /[A-Za-z] $/.test(before)) || CLASS_NAME.test(before + name);
  if (assigned && isCommonWord && /^ ?: $/.test(text.slice(nameEnd, assigned))) return secretInSentence(text, assigned);
  if (assigned && HOLDS_PAIRS.test(name) && !endOfMatch(QUOTED, text, assigned)) return restOfLine(text, assigned);
  if (assigned) return valueAt(text, assigned, before);

  const flagged = name.startsWith("-") && after(AFTER_FLAG);
  if (flagged) return valueAt(text, flagged, null);
  const listed = /^\w+\.[\w.-]+$|^[A-Z]+_[A-Z_\d]+$/.test(name) && after(AFTER_SETTING);
  if (listed && name.includes(".") && /(?:^|[\n(|])[ \t]*$/.test(before)) return valueAt(text, listed, before);
  const setOff = !CLASS_NAME.test(before + name) && after(SET_OFF);
  if (setOff) return [setOff, endOfMatch(WORD_IN_BRACKETS, text, setOff)];
  const spaced = listed || after(AFTER_WORD);
  const end = spaced && endOfMatch(WORD, text, spaced);
  const isSecret =
    spaced && (looksRandom(text.slice(spaced, end)) || (listed && /^(?:\r?\n|$)/.test(text.slice(end, end + 2))));
  return isSecret ? [spaced, withoutClosers(text, spaced, endOfMatch(WHOLE_WORD, text, spaced))] : null;
}

function isAboutNoValue(text: string, nameStart: number, nameEnd: number): boolean {
  const from = Math.max(0, nameStart - 13);
  const found = NOT_ABOUT_A_VALUE.exec(text.slice(from, nameEnd + 80));
  return found !== null && from + found.index <= nameStart;
}

/** An element that holds others has no value of its own. */
function endOfXmlContent(text: string, start: number): number {
  if (text[start] === "<") return start;
  const end = text.indexOf("</", start);
  return end < 0 ? text.length : end;
}

/**
 * Handles text such as `credentials: ...`. Plain words after the colon are taken for a sentence, and anything else for
 * the secret or its start.
 */
function secretInSentence(text: string, start: number): SecretSpan | null {
  const words = (text.slice(start, start + 200).split("\n", 1)[0] ?? "").split(" ", 4);
  const isSentence =
    words.length > 1 && /^(?:[A-Za-z.]+|\d{1,3})[,:]?$/.test(words[0] ?? "") && !words.some(looksRandom);
  return isSentence ? null : valueAt(text, start, null);
}

/** `before` is the text before the name, or `null` when that tells nothing about where the value ends. */
function valueAt(text: string, start: number, before: string | null): SecretSpan {
  const delimited = [MASKED, QUOTED, YAML_BLOCK, BRACKETED, CALL].reduce(
    (end, form) => end || endOfMatch(form, text, start),
    0,
  );
  if (delimited) return [start, delimited];
  // A name that is in quotes of its own is a key of JSON or of a dictionary, whose value ends at a comma.
  const isQuotedName = /["'`][\])]?\s*(?:[:=]|->)\s*$/.test(text.slice(Math.max(0, start - 8), start));
  const ending = VALUE_ENDS.find(([opener]) => before !== null && !isQuotedName && opener.test(before))?.[1] ?? ANY_END;
  ending.lastIndex = start;
  return [start, withoutClosers(text, start, ending.exec(text)?.index ?? text.length)];
}

function restOfLine(text: string, start: number): SecretSpan {
  END_OF_LINE.lastIndex = start;
  return [start, END_OF_LINE.exec(text)?.index ?? text.length];
}

function withoutClosers(text: string, start: number, end: number): number {
  let at = end;
  while (at > start && " )]},;…".includes(text.charAt(at - 1))) at--;
  return at;
}
