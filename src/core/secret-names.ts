// Decides whether a name announces a secret. Names are the keys of settings, flags, environment variables, headers and
// XML elements.
import { distance } from "fastest-levenshtein";
import { lazyRegex } from "./patterns.js";

const KIND_OF_KEY =
  "access|api|app|application|private|pvt|priv|account|encryption|decryption|client|consumer|master|keystore|license|signing|sse|auth|shared|subscription|storage|session|ssh|ssl|tls|aes|hmac|routing|customer|symmetric|functions|encrypt|decrypt|sign|fernet|cipher";

/** The word for a password in other languages. The short ones count only as whole words, since they occur in others. */
const FOREIGN_PASSWORD = [
  "contrase[nñ]a|clave[._-]?(?:de[._-]?)?acceso|mot[._ -]?de[._ -]?passe|kennwort|wachtwoord|l[oö]senord|adgangskode|salasana",
  "jelsz[oó]|kata[._-]?sandi|mat[._-]?khau|пароль|密[码碼钥]|口令|パスワード|비밀번호",
  "(?<![a-z])(?:senha|mdp|has[lł]o|heslo|parola|[sş]ifre|mima)(?![a-z])",
].join("|");

/** These can end the name of a secret, and also that of a column. `sk` is short for a secret key or a sort key. */
const AMBIGUOUS_WORD = String.raw`(?:(?<![a-z])(?:salt|pepper|clave|llave|chave|t?otp|mnemonic)|(?:(?<!\w)|-d)sk)(?![\w-]|\.\w)`;
export const endsInAmbiguousWord = lazyRegex(`${AMBIGUOUS_WORD}$`, "i");

/** The source of a regular expression for the words before `key` that make it the key of a row, a file or a lock. */
export const KIND_OF_DATA_KEY =
  "record|row|partition|primary|foreign|unique|business|natural|surrogate|sort|range|hash|join|group|merge|upsert|dedup|precombine|ordering|map|message|index|bucket|shard|lock|checkpoint|reset|object|s3|file|cache|config|public|idempotency";

/**
 * The source of a regular expression for the words that announce a secret, with their usual misspellings. Use it with
 * the `i` flag.
 */
export const SECRET_WORD = `(?:${[
  "p[a@4]s{1,3}[._-]?(?:w(?:[o0]r|ro|o|r)?d|wor|ord|phrase|code)|pssword|p[sw]wd|pwd|passwort|(?:store|key|db|ssh|pg|sql|user|admin)pass|(?:db|user|admin|root)pw",
  "secret (?:access )?key|se(?:cret|cert|crte|rcet|cet)|to(?:ken|kne|ekn)|credentials?|authorization|cookie|jaas[._]config|user[._-]?info",
  `(?:${KIND_OF_KEY})[._-]?key|(?:access|api|private|account|license) key|connection[._-]?string|shared[._-]?access[._-]?signature|dockerconfigjson|client_assertion|[._]bearer|auth[._-]?params`,
  FOREIGN_PASSWORD,
  AMBIGUOUS_WORD,
  "(?<![a-z])(?:sas|pass|pw|psw|pat|(?<=[._])pin|jwt|creds?|auth(?![._-]?[a-z]))(?![a-z])",
].join("|")})`;
const hasSecretWordInLowerCase = lazyRegex(SECRET_WORD);
export const hasSecretWord = (text: string): boolean => hasSecretWordInLowerCase(text.toLowerCase());

/** Keys that hold a secret word, but name a class, a file, a switch or a length of time. */
const HARMLESS_KEY =
  /(?:provider|class|enabled?|regex|[._](?:source|type|path|file|location|interval|timeout|ratio|count)|tokenizer?)$/i;
const CLASS_OR_SOURCE = /(?:Exception|Error)$|\.(?:java|scala|py)$/;
/** `dbPass` and `githubPat` have the short words only where a capital letter starts them. */
const CAMEL_CASE_END = /[a-z](?:Pass|Pw|Pat|Sas|Jwt|Creds?)$/;
/** Jobs pass the keys of any service as settings of Spark, such as `spark.executorEnv.WEATHER_KEY`. */
const isKeyOfService = lazyRegex(String.raw`^spark\.(?!.*hoodie\.).*(?<!${KIND_OF_DATA_KEY})[._-](?:key|sk)$`, "i");
/** How many letters of each word may be wrong. */
const TYPOS = Object.entries({ password: 2, passphrase: 2, credentials: 2, secret: 1 });
/** A word with two typos still has one of its thirds intact, and a word with one typo has one of its halves. */
const INTACT_PIECE = /pas|swo|rd|sph|rase|cre|dent|ials|sec|ret/;

export function isSecretKey(key: string): boolean {
  const isNamed =
    hasSecretWord(key) ||
    CAMEL_CASE_END.test(key) ||
    hasMisspelledSecretWord(key) ||
    (/[._-](?:key|KEY|sk|SK)$/.test(key) && isKeyOfService(key));
  return isNamed && !HARMLESS_KEY.test(key) && !CLASS_OR_SOURCE.test(key);
}

/**
 * Misspelled keys must be recognised too, because `config check` reports them and would otherwise print their values.
 */
function hasMisspelledSecretWord(key: string): boolean {
  const isClose = (part: string): boolean =>
    INTACT_PIECE.test(part) &&
    TYPOS.some(([word, typos]) => Math.abs(part.length - word.length) <= typos && distance(part, word) <= typos);
  const lower = key.toLowerCase();
  return key.includes(".") && INTACT_PIECE.test(lower) && lower.split(/[._-]/).some(isClose);
}
