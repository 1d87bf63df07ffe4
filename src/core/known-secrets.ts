// A message can repeat a secret with nothing to show that it is one, as an application's name can repeat a password. So
// the readers note the secrets among the settings that they read, and `privacy/exit.ts` masks them wherever they
// appear.
import { AsyncLocalStorage } from "node:async_hooks";
import { escapeRegExp } from "./format.js";
import type { SecretSpan } from "./secret-values.js";
import { isSecretKey, maskText, type SecretMemory } from "./secrets.js";

/**
 * Values that are not worth hiding: switches, counts, placeholders such as `${DB_PASSWORD}`, and text that is already
 * masked.
 */
const NO_SECRET = /^(?:true|false|null|none|[\d-]{1,5}|\*.*|\$\{.*\}|<.*>)$/is;
/** Other secret keys can hold a mode or a name, such as `kerberos`. */
const PASSWORD_KEY = /(?:pass(?:w(?:or)?d|phrase)?|pwd|secret)$/i;
const SHORTEST = 4;
const LONGEST = 1000;
/** Every secret is searched for in every text of a report, so their number is limited. A real job has a handful. */
const MOST_SECRETS = 500;
/** When a message is cut off inside a secret, this many of the secret's first characters are enough to recognise it. */
const TELLING_START = 6;

export class KnownSecrets implements SecretMemory {
  /** Each secret, and whether it is certainly one. */
  readonly #values = new Map<string, boolean>();
  #echoes: RegExp | null = null;

  get size(): number {
    return this.#values.size;
  }

  add(secret: string, isCertain = false): void {
    if (secret.length < SHORTEST || secret.length > LONGEST || NO_SECRET.test(secret)) return;
    const wasCertain = this.#values.get(secret);
    if (wasCertain || wasCertain === isCertain || this.#values.size >= MOST_SECRETS) return;
    this.#values.set(secret, isCertain);
    this.#echoes = null;
  }

  addSetting(key: string, value: string): void {
    if (isSecretKey(key)) this.add(value.trim(), PASSWORD_KEY.test(key));
    maskText(value, { addFound: (secret) => this.addFound(secret), echoesIn: () => [] });
  }

  /**
   * Adds a value that was masked in free text, if it looks like a real secret. It may be just a word of a sentence,
   * which should not be masked elsewhere.
   */
  addFound(found: string): void {
    const secret = found.replace(/^[bruf]{0,2}\\*["'`{]|\\*["'`}]$/g, "");
    if (/^(?=.*\d)(?=.*[A-Za-z])\S{8,}$/.test(secret.slice(0, LONGEST))) this.add(secret);
  }

  /** The places where a text repeats a secret that was added. */
  echoesIn(text: string): SecretSpan[] {
    if (this.#values.size === 0) return [];
    const longestFirst = () => [...this.#values].sort(([a], [b]) => b.length - a.length);
    this.#echoes ??= new RegExp(longestFirst().flatMap(echoPatterns).join("|"), "g");
    return Array.from(text.matchAll(this.#echoes), ({ index, 0: echo }) => [index, index + echo.length]);
  }
}

/** Patterns for a secret as it is, as a URL and JSON escape it, and cut short. */
function echoPatterns([secret, isCertain]: [string, boolean]): string[] {
  // A password that is a plain word counts where it stands alone, and not inside a class name or a path.
  if (isCertain && /^[a-z]{6,11}$/.test(secret) && !isSecretKey(secret))
    return [`(?<![\\w./-])${secret}(?![\\w/-]|\\.\\w)`];
  // A short word, such as Hudi's default password `hive`, counts only in quotes.
  if (/^(?:.{0,5}|[a-z]{1,11})$/.test(secret)) return [`(?<=[\`"'])${escapeRegExp(secret)}(?=[\`"'])`];
  const inUrl = secret.replace(/[ -~]+/g, encodeURIComponent);
  const whole = new Set([secret, inUrl, JSON.stringify(secret).slice(1, -1)]);
  const cut = `${escapeRegExp(secret.slice(0, TELLING_START))}\\S{0,${secret.length}}(?=…)`;
  return [...[...whole].map(escapeRegExp), cut];
}

const secretsOfCurrentCall = new AsyncLocalStorage<KnownSecrets>();

/** Runs `call`, during which `noteSecretSettings` adds to `secrets`. Calls that run side by side do not mix. */
export const collectSecrets = <T>(secrets: KnownSecrets, call: () => T): T => secretsOfCurrentCall.run(secrets, call);

/**
 * Every reader of settings calls this with all that it has read, so that the secrets among them are masked in the
 * report.
 */
export function noteSecretSettings(
  settings: Iterable<readonly [string, string] | { key: string; value: string }>,
): void {
  const secrets = secretsOfCurrentCall.getStore();
  if (!secrets) return;
  for (const setting of settings) {
    if ("key" in setting) secrets.addSetting(setting.key, setting.value);
    else secrets.addSetting(...setting);
  }
}
