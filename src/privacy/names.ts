import { createHmac, randomBytes } from "node:crypto";
import { isOwnWord, isPublicWord } from "./vocabulary.js";

export type Kind = "bucket" | "path" | "host" | "user" | "partition" | "topic" | "app" | "value" | "number" | "word";

/** How one kind of text is redacted. */
export type TextRedactor = (names: Names, text: string) => string;

/** Ten hex digits keep a million values apart, with even odds of one collision among them. */
const TOKEN_DIGITS = 10;
const WORD = /[\p{L}\p{N}\p{M}_]+/gu;
/** Up to five digits, a number is a count, a line or a port far more often than somebody's id. */
const QUANTITY = /^(?:\d{1,5}(?:[hdx]|st|nd|rd|th)?|\d{1,10}(?:[kmgt]i?b?|b|m?s))$/i;
/** What tells the metadata table from its table, and an exception from other classes. */
const TELLING_SUFFIX = /^(.+)(_metadata|_record|Exception|Error)$/;

/** What one output keeps, and the tokens that stand for the rest. The salt is never stored. */
export class Names {
  readonly #salt: string;
  readonly #tokens = new Map<string, string>();
  readonly #issued = new Set<string>();
  readonly #kept = new Set<string>();
  readonly #tables = new Set<string>();
  #last: { rule: TextRedactor; text: string; redacted: string } | null = null;

  constructor(salt = randomBytes(32).toString("hex")) {
    this.#salt = salt;
  }

  /** Equal values get one token, which is named for the kind that the value was first seen as. */
  token(kind: Kind, value: string): string {
    if (value === "" || this.#issued.has(value)) return value;
    let token = this.#tokens.get(value);
    if (token === undefined) {
      token = `${kind}_${createHmac("sha256", this.#salt).update(value).digest("hex").slice(0, TOKEN_DIGITS)}`;
      this.#tokens.set(value, token);
      this.#issued.add(token);
    }
    return token;
  }

  /** For a long text that comes again and again, such as the schema in each commit. */
  repeated(rule: TextRedactor, text: string): string {
    if (this.#last?.rule !== rule || this.#last.text !== text) this.#last = { rule, text, redacted: rule(this, text) };
    return this.#last.redacted;
  }

  /** Whether the value has been given a token. */
  isHidden = (value: string): boolean => this.#tokens.has(value) && !this.#kept.has(value);
  isKept = (value: string): boolean => this.#kept.has(value) || this.#issued.has(value);
  isTable = (name: string): boolean => this.#tables.has(name);
  get hidden(): number {
    return this.#tokens.size;
  }

  /** For the name of a column, and for a setting's value that can hold nothing of the user's. */
  keep(value: string): string {
    this.#kept.add(value);
    return value;
  }

  keepTable(name: string): string {
    this.#tables.add(name);
    return this.keep(name);
  }

  /** Replaces each word that is not known to be public, and leaves what is between them. */
  words(text: string): string {
    return this.isKept(text) ? text : text.replace(WORD, (word) => this.#word(word));
  }

  #word(word: string): string {
    if (this.isKept(word) || isOwnWord(word)) return word;
    if (QUANTITY.test(word)) return word.length > 3 && this.isHidden(word) ? this.token("number", word) : word;
    if (!this.isHidden(word) && isPublicWord(word)) return word;
    const [, stem, suffix] = TELLING_SUFFIX.exec(word) ?? [];
    if (stem === undefined) return this.token(/^\d+$/.test(word) ? "number" : "word", word);
    return (this.isKept(stem) ? stem : this.token("word", stem)) + suffix;
  }
}
