// The places in a command line where a password stands with no name. `secret-forms.ts` says how a form is written.

const ARGUMENT = String.raw`(?:"[^"\n]*"?|'[^'\n]*'?|\S+)`;
/** Python, Docker and Kubernetes print a command as a list, where `-p x` is `'-p', 'x'`. */
const BEFORE_FLAG = `[ ,]["']?`;
const inListToo = (flag: string): string => flag.replace(/\[ =\]| \??/g, `(?:["'], ?|$&)`);

/** Each entry has the programs, and what comes right before the password among their arguments. */
const FLAGS: [programs: string, flag: string][] = [
  ["mysql|mariadb|beeline|sshpass|mongo|docker login|az login|sqlcmd|7z ", "-[pP] ?"],
  ["zip ", "-P "],
  ["redis-cli", "-a "],
  ["ldap|kadmin", "-w "],
  ["db2 |CONNECT TO |ATTACH TO ", String.raw`(?:user|USER) \S{1,128} (?:using|USING) `],
  ["openssl", "-[kK] "],
  ["credential create|put-parameter|secrets? (?:put|set)", "--?(?:string-)?value[ =]"],
  ["config(?:ure)?(?: |', ')set", String.raw`[\w.-]{0,80}(?:secret|token|password)[\w.-]{0,40} `],
  ["curl", String.raw`(?:-u ?|--user[ =])["']?[^\s:]{1,100}:`],
  ["lftp", String.raw`-u [^\s,]{1,100},`],
  ["machine [^ ]{1,253} login ", "password "],
  ["smbclient|rpcclient", String.raw`-U ?[^\s%]{1,100}%`],
  ["kinit|passwd|password-stdin", "<<< ?"],
  ["htpasswd", String.raw`-\w{0,5}b\w{0,5} (?:\S{1,300} ){1,2}`],
  ["mc alias|mc config", String.raw`https?://\S{1,300} \S{1,128} `],
  ["vault", String.raw`(?:login|unseal) (?!-)(?=\S{8})`],
];

export const FORMS_IN_COMMANDS: [sign: RegExp, form: RegExp][] = [
  ...FLAGS.map(([programs, flag]): [RegExp, RegExp] => [
    new RegExp(programs),
    new RegExp(String.raw`(\b(?=${programs})[^\n]{0,300}?${BEFORE_FLAG}${inListToo(flag)})${ARGUMENT}`, "g"),
  ]),
  // In any other program, `-p` after a user is the password, unless it is a port.
  [
    /[ "']-[pP][ "']/,
    new RegExp(
      String.raw`(${BEFORE_FLAG}(?:-[uU]|--user(?:name)?)[ ="'][^\n]{1,200}?${BEFORE_FLAG}${inListToo("-[pP] ")})(?!["']?[\d:]{1,11}(?![^\s"']))${ARGUMENT}`,
      "g",
    ),
  ],
  [/--from-literal/, new RegExp(String.raw`(--from-literal[ =]["']?[\w.-]{1,200}=)${ARGUMENT}`, "g")],
  // A password that is piped into a program.
  [
    /(?:echo|printf) /,
    /(\b(?:echo|printf) (?:-[ne] )?)[^|\n]{1,300}?(?= ?\| ?[^|\n]{0,200}?(?:kinit|passw|login|sudo -S|ktutil|gpg))/g,
  ],
];
