import { lazyRegex } from "./patterns.js";

export const MASK = "********";

const SECRET_WORD = `(?:${[
  "secret|passw(?:or)?d|passphrase|pwd|token|credentials?|authorization|cookie|jaas\\.config|user[._-]?info",
  "(?:access|api|private|account|encryption|client|master|keystore|license|signing|sse|auth)[._-]?key",
  "(?<![a-z])(?:sas|pass)(?![a-z])|connection[._-]?string|shared[._-]?access[._-]?signature",
].join("|")})`;
const hasSecretWord = lazyRegex(SECRET_WORD, "i");
/** Keys that hold a secret word, but name a class, a file or a switch. */
const HARMLESS_KEY = /(?:provider|class|enabled?|regex|\.source|\.type|\.path|\.file|\.location)$/i;
const CLASS_OR_SOURCE = /(?:Exception|Error)$|\.(?:java|scala|py)$/;

/** A quote that is never closed runs to the end of its line, since messages get cut short. */
const QUOTED = String.raw`\\+"[^"\n]*"?|"(?:[^"\\\n]|\\.){0,4096}"?|'[^'\n]*'?|\x60[^\x60\n]*\x60?`;
const BARE = String.raw`(?:Bearer |Basic )?[^\s"'\x60]*[^\s"'\x60,;)}\]]`;
const YAML_BLOCK = String.raw`[|>][+-]?(?:\r?\n[ \t]{1,40}\S[^\n]*){1,100}`;
const SEPARATORS = [
  String.raw`\\*["']\s{0,40},\s{0,40}(?=\\*["'])`, // .option("key", "value")
  String.raw`\\*["'\x60]?[ \t]{0,40}(?:=>?|->|:)[ \t]{0,40}`,
  String.raw`\x60? (?:is|was|(?:is )?set to|from|to) (?=[\x60"'])`,
];
const SECRET_ASSIGNMENT = new RegExp(
  `(${SECRET_WORD}[\\w.-]{0,120})(${SEPARATORS.join("|")})(?:${YAML_BLOCK}|${QUOTED}|${BARE})`,
  "gi",
);

/** The key, what follows it, and the value. These forms are too loose for a key that has no dot. */
const DOTTED_ASSIGNMENTS = [
  /^([ \t]{0,8}\w{1,40}\.[\w.-]{1,200})([ \t]{1,80}(?![=:-])|[ \t]{0,80}=[ \t]{0,8})(?:\S[^\r\n,]*$)/gm, // a whole line
  /(\(\w{1,40}\.[\w.-]{1,200})(,)[^\s)]+/g, // a Scala pair
  /(<name>[\w.-]{1,200})(<\/name>\s{0,80}<value>)[^<]+/g,
];

/** Each keeps its first group and masks the rest. Every repetition is bounded or anchored on a literal: linear time. */
const SECRETS_IN_TEXT: RegExp[] = [
  /(:\/\/[^\s/:@]{0,256}:)(?:(?!\d{1,5}[/?;,])[^\s"']{1,512}(?=@)|(?!\d{1,5}\b)[^\s/]{1,512}(?=…|\.\.\.|$))/g,
  /(\bjdbc:oracle:\w{1,10}:[\w$#]{1,128}\/)\S{1,256}(?=@)/g,
  /([?&;](?:sig|signature|x-amz-signature|x-goog-signature)=)[^\s&"']+/gi,
  /(\b(?:Bearer|Basic) )(?=[\w.~+/=-]{0,64}[\d=])[\w.~+/=-]{12,}/g,
  // AWS, Google, GitHub, Slack and Databricks keys, and a JSON web token.
  /()\b(?:(?:AKIA|ASIA)[A-Z0-9]{16}\b|(?:AIza|ya29\.|gh[opsu]_|xox[abp]-)[\w-]{20,}|dapi[\da-f]{32}|eyJ[\w.-]{30,})/g,
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)[^-]+/g,
  /(--[\w-]{0,40}(?:password|secret|token|pass|(?:access|secret|api|account)-key)['"]?,?\s+(?:--arg\s+)?)(?:"[^"]*"?|'[^']*'?|[^\s-]\S*)/gi,
];

/** One look that most texts fail, so that they need none of the patterns above. */
const hasSign = lazyRegex(
  `${SECRET_WORD}|pass\\b|://|jdbc:|sig(?:nature)?=|Bearer |Basic |A[KS]IA|AIza|ya29|gh._|xox|dapi|eyJ|PRIVATE KEY`,
  "i",
);

export function isSecretKey(key: string): boolean {
  return hasSecretWord(key) && !HARMLESS_KEY.test(key) && !CLASS_OR_SOURCE.test(key);
}

/** Masks the secrets in free text: `key=value` pairs in their usual spellings, URLs, headers and key material. */
export function maskText(text: string): string {
  if (!hasSign(text)) return text;
  const maskValue = (whole: string, key: string, separator: string): string =>
    isSecretKey(key) ? key + separator + MASK : whole;
  const assignments = hasSecretWord(text) ? [SECRET_ASSIGNMENT, ...DOTTED_ASSIGNMENTS] : [];
  const masked = assignments.reduce((all, pair) => all.replace(pair, maskValue), text);
  return SECRETS_IN_TEXT.reduce((all, secret) => all.replace(secret, `$1${MASK}`), masked);
}
