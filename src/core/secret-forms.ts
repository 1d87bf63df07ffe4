// Finds the secrets that their form gives away, with no name before them.
import { lazyRegex } from "./patterns.js";
import { FORMS_IN_COMMANDS } from "./secret-commands.js";
import { KIND_OF_DATA_KEY } from "./secret-names.js";
import type { SecretSpan } from "./secret-values.js";

/** The prefixes that services put on the keys that they issue. */
const ISSUED_KEY = [
  String.raw`(?:AKIA|ASIA)[A-Z\d]{16}\b(?:[:,][\w/+=%]{8,})?|(?:IQoJb3JpZ2lu|F[wQ]oGZXIvYXdz)[\w/+=%]{20,}|LTAI[A-Za-z\d]{12,}`, // AWS, Alibaba
  String.raw`(?:AIza|ya29\.|GOCSPX-|1//0)[\w.-]{20,}`, // Google
  String.raw`(?:gh[oprsu]_|github_pat_|gl(?:pat|dt|rt|ptt)-|ATATT|ATBB|AKCp|dckr_pat_|npm_|pypi-Ag)[\w=-]{20,}`, // Code hosts, registries
  String.raw`(?:xox[a-z]|xapp)-[\w-]{10,}|SG\.[\w-]{16,}\.[\w-]{16,}`, // Slack, SendGrid
  String.raw`(?:dapi|dose|dkea)[\da-f]{32}(?:-\d)?|hv[sbr]\.[\w-]{20,}|(?:glsa_|glc_|dop_v1_|hf_|shpat_|NRAK-|ops_eyJ)[\w=+/-]{20,}`, // Databricks, Vault, others
  String.raw`(?:[sr]k_(?:live|test)_|whsec_|sk-(?:proj-|ant-|(?=[A-Za-z\d]{20})))[\w-]{16,}`, // Stripe, OpenAI, Anthropic
  String.raw`eyJ[\w.=-]{30,}|[\w~.-]{3}\dQ~[\w~.-]{30,}|AGE-SECRET-KEY-\w{20,}`, // A JSON web token, an Azure client secret, age
].join("|");

/**
 * A form is tried only on a text that has its sign, which is much cheaper to look for. In a form, the first group is what
 * comes before the secret, and the rest is the secret. Each either bounds how far it looks ahead or takes in all that it
 * has read, so time is linear.
 */
const FORMS: [sign: RegExp, form: RegExp][] = [
  ...FORMS_IN_COMMANDS,
  [new RegExp(ISSUED_KEY), new RegExp(String.raw`(^|[^\w]|\\n)(?:${ISSUED_KEY})`, "g")],
  // The password of a URL, also when the message is cut off inside it.
  [
    /:\/\/[^\s/:@]{0,256}:(?!\d{1,5}[/?;,])/,
    /(:\/\/[^\s/:@]{0,256}:)(?:(?!\d{1,5}[/?;,])[^\s"]{1,512}(?=@)|(?!\d{1,5}\b)[^\s/]{1,512}(?=…|\.\.\.|$))/g,
  ],
  // A space in the password is a usual reason for a message to quote a URL.
  [/@/, /(:\/\/[^\s/:@]{1,256}:)(?!\d{1,5}\b)(?:[^\s/@"]{1,128} ){1,3}[^\s/@"]{0,128}(?=@[\w.-]{1,253}[:/])/g],
  [/%40/, /(%3A%2F%2F[\w.-]{0,256}%3A)[\w.%-]{1,512}(?=%40)/gi],
  // A token in the place of a URL's user. In Azure's storage URLs that place holds the container.
  [/@/, /(\bhttps?:\/\/)[^\s/:@"']{8,512}(?=@|:(?:x-oauth-basic)?@)/g],
  [
    /@/,
    /(\b(?:jdbc:oracle:\w{1,10}:|(?:sqlplus|sqlldr|expdp|impdp|CONN(?:ECT)?) (?:-\w )?)[\w$#]{1,128}\/)\S{1,256}(?=@)/gi,
  ],
  // A session or a delegation token lets its holder act as the user.
  [
    /(?:session|sid|delegation|ticket|assertion)(?:_?id)?=/i,
    /((?<![\w.])(?:j?session(?:_?id)?|(?<=[?&])(?:sid|delegation|ticket|assertion))=)(?!0x|org\.)[^\s&,;"')]{8,}/gi,
  ],
  [/-signature/i, /(\bx-[\w-]{0,40}signature[\w-]{0,10}: ?)\S+/gi],
  // A hashed or encrypted password, and a line of PostgreSQL's file of passwords.
  [
    /\$(?:2[aby]|[156y]|argon2|apr1)\w{0,2}\$|ENC\(|\{cipher\}/,
    /((?<![\w$])\$(?:2[aby]|[156y]|argon2\w{0,2}|apr1)\$|\bENC\(|\{cipher\})[\w$./+=,-]{8,}/g,
  ],
  [/:543\d:/, /(:543\d:[\w*-]{1,64}:[\w.@*-]{1,64}:)\S+/g],
  // A setting whose `=` was left out.
  [/\.password\w/, /(\.password)(?=[A-Za-z]{0,40}\d)\w\S{5,}/g],
  [
    /[?&;-](?:sig|signature|code|key)[=%]/i,
    /([?&;](?:amp;)?(?:sig|signature|x-amz-signature|x-goog-signature|(?:code|key)(?==[^\s&]{12}))(?:=|%3D))[^\s&"']+/gi,
  ],
  [
    /Bearer |Basic |Negotiate |NTLM /,
    /(\b(?:Bearer|Basic|Negotiate|NTLM) )(?=[\w.~+/=-]{0,64}(?:[\d=]|[a-z][A-Z]))[\w.~+/=-]{12,}/g,
  ],
  [/Signature=|SharedKey/, /(\b(?:Signature=|SharedKey [\w-]{1,64}:))[\w+/=%]{16,}/g],
  // A webhook's address is all that it takes to post to it.
  [
    /hook|telegram|pagerduty/,
    /(hooks\.slack\.com\/\w{1,20}\/|discord(?:app)?\.com\/api\/webhooks\/|\.office\.com\/webhook\w{0,2}\/|hooks\.zapier\.com\/hooks\/|hooks\.chime\.aws\/|api\.telegram\.org\/bot|events\.pagerduty\.com\/integration\/)[^\s"'<>]+/g,
  ],
  // A private key runs to its last line or, without one, to the end of the text.
  [/PRIVATE KEY/, /(-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----)[\s\S]+?(?=-----END |$)/g],
  [/PuTTY/, /(PuTTY-User-Key-File-\d: )[\s\S]+/g],
  [/MII|LS0t|b3Bl/, /()\b(?:MII[A-Za-z\d+/]{3}I[BA]A[AD]|LS0tLS1CRUdJTi|b3BlbnNzaC1rZXk)[A-Za-z\d+/=]{20,}/g],
  // The secret keys of AWS and Azure have no prefix, but a fixed length.
  [
    /(?<![\w/+.:-])(?=[A-Za-z/+]{0,39}\d)[A-Za-z\d/+]{40,86}(?![\w/+.-])/,
    /()(?<![\w/+.:-])(?=(?:[A-Za-z/+]{0,39}\d){2})(?=[\w/+]{0,39}[a-z][A-Z])(?:[A-Za-z\d/+]{40}|[A-Za-z\d/+]{86}==)(?![\w/+=.-])/g,
  ],
  // The arguments of a constructor of credentials, and SQL that sets a password or takes a key.
  [/Credential|Fernet/, /(\b(?:\w{0,40}Credentials?(?:\.create)?|Fernet)\((?=b?["']|A))[^()\n]{8,4000}/g],
  [
    /identified |set password|crypt\(/i,
    /(\bidentified (?:with \w{1,60} )?by (?:values )?|\bset password for \S{1,200} ?= ?|(?:\b|_)(?:en|de)crypt\([^,\n]{1,200}, ?)(?:'[^\n]*?(?:'(?!['\w])|$)|"[^"\n]*"?|\S+)/gim,
  ],
  [/@tcp|@unix/, /((?<![\w.-])[\w.-]{1,64}:)\S{1,256}(?=@(?:tcp|unix)\()/g],
  // A user and a password before a host and its port, with no scheme: a proxy, or Oracle's short form of an address.
  [
    /@/,
    /((?<![\w./:@-])(?!jdbc:oracle:\w{1,10}:@)[\w.-]{1,64}(?::(?!\/\/)|\/(?=[^\s/]{1,256}@\/\/)))[^\s/]{1,256}(?=@(?:\/\/)?[\w.-]{1,253}:\d)/g,
  ],
  // The same as the value of a setting, where the port may be left out.
  [/@/, /(=[\w.-]{1,64}:(?!\/\/))[^\s/@:]{1,256}(?=@[\w-]{1,63}\.\w)/g],
  // Teradata's `.logon host/user,password`.
  [/\.logon /i, /(\.logon [^\s,]{1,300}, ?)[^\s;]+/gi],
  // A case class prints its fields with no names, and a password usually follows the address and the user.
  [/\(jdbc:/, /(\w\(jdbc:[^\s,]{1,500},[\w.@-]{1,128},)[^\s)]+/g],
  // AWS's secret key follows its id among the arguments of a call.
  [/(?:AKIA|ASIA)\w{16}/, /((?:AKIA|ASIA)[A-Z\d]{16}["']?,? ?["']?)[\w/+]{40}(?![\w/+])/g],
  // AWS's store of parameters says that a value is secret by its type, whatever its name.
  [/SecureString/, /(SecureString\\?["'], ?\\?["']Value\\?["']: ?\\?["'])[^\n]{1,4000}?(?=\\?["'][,}]|$)/gm],
  // Java quotes a whole URL that it refuses, usually for a space in it.
  [
    /Illegal character in query/,
    /(\bIllegal character in query[^\n]{1,1000}?[?&]\w{0,40}(?:password|secret|token|key)=)[^&\n]+/gi,
  ],
  // Oracle's `user/password@alias`. A Kerberos principal has a realm in capitals there, and an image or action a version.
  [
    /@/,
    /((?<![\w./:@\\-])[\w$#]{1,64}\/)(?!_HOST@)[^\s/@.]{1,128}(?=@(?!v?\d|sha\d|(?:[A-Z\d-]{1,64}\.)|main\b|master\b)[A-Za-z])/g,
  ],
  // A parser that took the password of a URL for its port quotes it, with the host after it.
  [
    /input string|with base 10|integer value as/,
    /(\b(?:input string:|with base 10:|integer value as) \\?["'])[^\n]{1,256}(?=@[\w.-])/g,
  ],
  // A parser quotes the word at which it stopped, and then the text that it was reading.
  [
    /Unrecognized token/,
    /(\bUnrecognized token ')[^'\n]{1,256}(?='[^[]{0,200}\[Source: [^\n]{0,500}(?:passw|secret))/gi,
  ],
  // The driver for IBM i takes the user and the password by their places.
  [/jdbc:as400/i, /(\bjdbc:as400:[^\s;]{1,300};[^\s;=]{1,128};)(?![a-z ]{1,40}=)[^\s;]+/gi],
  // ZooKeeper's `digest` scheme, whose value is `user:password`. An image's digest begins with its algorithm instead.
  [/digest/i, /(digest[=: ] ?["']?(?!sha\d|md5)[\w.@-]{1,128}:)[^\s"']+/gi],
  // A JAAS file gives the password of each user as `user_NAME`, after the login module.
  [/LoginModule/, /(LoginModule\s{1,8}required\b[^;]{0,500}?\buser_\w{1,64} ?= ?)[^;]+/g],
  [/user_\w{1,64}="/, /(\buser_(?!id|name|agent)\w{1,64}=)"[^"\n]{1,500}"(?=\s{0,8}(?:;|user_))/g],
  // The key of a service that has no name here. It is longer than a number, and is not a UUID as a row's key would be.
  [
    /[._-](?:key|sk)["']? ?[=:]/i,
    new RegExp(
      String.raw`(\w(?<!${KIND_OF_DATA_KEY})[._-](?:key|sk)["']? ?[=:] ?["']?)(?![\da-f]{8}-)(?=[\w+/-]{0,40}\d)(?=[\w+/-]{0,40}[a-z])[\w+/=-]{16,}`,
      "gi",
    ),
  ],
  // A message quotes the value first, and then says what it is.
  [
    /["'`] (?:is|was|as) [a-z ]{0,30}(?:password|passphrase|secret|token|api key)/i,
    /((?:^|\s)["'`])[^\s"'`]{1,500}(?=["'`] (?:as|(?:is|was)(?: not)?) (?:an? |the |your )?(?:(?:valid|invalid|correct|right|wrong|expired) )?(?:password|passphrase|secret|token|api key)\b)/gi,
  ],
  // Kafka quotes a value that it refuses, and then names its setting.
  [
    / for configuration /,
    /(\bInvalid value )[^\n]{1,2000}?(?= for configuration [\w.]{0,100}(?:password|secret|token|jaas\.config|\.key\b|user\.info))/g,
  ],
  // A user and a password as a pair, before the word that says what they are for.
  [
    /["']\) (?:as |for )?(?:basic )?(?:auth|cred|login)/i,
    /(\(["'][^"'\n]{1,128}["'], ?)["'][^\n]{1,500}?["'](?=\) (?:as |for )?(?:basic )?(?:auth|cred|login))/gi,
  ],
  // Calls whose last argument is a password.
  [
    /(?:auth|authentication|authenticate|getConnection|login|PasswordToken)\(/i,
    /(\b(?:getConnection\([^,\n]{1,500},|\w{0,20}(?:Auth|[aA]uthenticat(?:e|ion)|[lL]ogin|PasswordToken)\()[^,()\n]{1,200}, ?)["'][^\n]*?(?:["'](?=[).])|$)/gm,
  ],
  // The value comes before its name: `{"value": "x", "name": "DB_PASSWORD"}`.
  [
    /\bvalue\\?["']?\s?[:=]/i,
    /(\bvalue\\?["']?\s?[:=]\s?)[^\n{}()]{1,500}?(?=,?\s{0,40}\\?["']?\b(?:name|key)\\?["']?\s?[:=]\s?\\?["']?[\w.-]{0,80}(?:password|secret|token|api_?key))/gi,
  ],
];

/**
 * Almost no text holds a secret, and one search for all the signs shows that. It runs on lower case, because the `i`
 * flag triples the time to compile it. So a sign must not use an escape in capitals, such as `\S`.
 */
const hasAnySign = lazyRegex(FORMS.map(([sign]) => sign.source.toLowerCase()).join("|"));

export function secretsByForm(text: string): SecretSpan[] {
  const spans: SecretSpan[] = [];
  if (!hasAnySign(text.toLowerCase())) return spans;
  for (const [sign, form] of FORMS) {
    if (!sign.test(text)) continue;
    for (const { index, 0: whole, 1: lead = "" } of text.matchAll(form))
      spans.push([index + lead.length, index + whole.length]);
  }
  return spans;
}
