// Remembers, for one redacted output, which values are private and which are public, and gives each private value its
// token.

import { createHmac, randomBytes } from "node:crypto";
import { escapeRegExp } from "../core/format.js";
import { isOwnWord, isPublicWord } from "./vocabulary.js";

export type Kind =
  "bucket" | "path" | "host" | "user" | "partition" | "topic" | "app" | "value" | "message" | "number" | "word";

/** How one kind of text is redacted. */
export type TextRedactor = (names: Names, text: string) => string;

/** Ten hex digits keep a million values apart, with even odds of one collision among them. */
const TOKEN_DIGITS = 10;
/**
 * Private values are remembered, so that they are also replaced in places where nothing else shows that they are
 * private. Past these limits a value still gets the same token, but is not remembered. At the limits this takes up to
 * 120 MB.
 */
const MOST_REMEMBERED = { values: 200_000, words: 50_000, kept: 200_000, messages: 200 };
const LONGEST_REMEMBERED = 200;
/** A shorter message could be part of any other text, and is judged word by word. */
const SHORTEST_MESSAGE = 8;
const WORD = /[\p{L}\p{N}\p{M}_]+/gu;
/** Up to five digits, a number is a count, a line or a port far more often than somebody's id. */
const QUANTITY = /^(?:\d{1,5}(?:[hdx]|st|nd|rd|th)?|\d{1,10}(?:[kmgt]i?b?|b|m?s))$/i;
/**
 * Suffixes that are kept when a name is replaced, because they tell a metadata table from its data table, and an
 * exception from other classes.
 */
const TELLING_SUFFIX = /^(.+)(_metadata|_record|Exception|Error)$/;

/** What one output keeps, and the tokens that stand for the rest. The salt is never stored. */
export class Names {
  readonly #salt: string;
  /** The tokens of values that were found in a place that is known to be private. */
  readonly #values = new Map<string, string>();
  /**
   * The tokens of words and numbers that were replaced only because nothing showed them to be public where they were
   * found.
   */
  readonly #words = new Map<string, string>();
  /** What stands for each record key, ordering value and partition. See `hideRowValue`. */
  readonly #rowValues = new Map<string, string>();
  /** Those of them whose end cannot be found in a sentence, because they hold a backtick or a line break, or are long. */
  readonly #unquotable = new Set<string>();
  /** The tokens that `tokenHereOnly` gave. */
  readonly #hiddenInPlaces = new Map<string, string>();
  readonly #issued = new Set<string>();
  readonly #messages = new Set<string>();
  #messagePattern: RegExp | null = null;
  readonly #kept = new Set<string>();
  readonly #tables = new Set<string>();
  /** Before table version 5, Hudi itself gave the name `default` to the partition of rows that have no value. */
  isDefaultPartitionHudis = false;
  #last: { rule: TextRedactor; text: string; redacted: string } | null = null;

  constructor(salt = randomBytes(32).toString("hex")) {
    this.#salt = salt;
  }

  /** Equal values get one token, which is named for the kind that the value was first seen as. */
  token(kind: Kind, value: string): string {
    if (value === "" || this.#issued.has(value)) return value;
    const memory = kind === "word" || kind === "number" ? "words" : "values";
    const remembered = memory === "words" ? this.#words : this.#values;
    const known = remembered.get(value);
    if (known !== undefined) return known;
    const token = this.#values.get(value) ?? this.#words.get(value) ?? this.#newToken(kind, value);
    if (remembered.size >= MOST_REMEMBERED[memory]) return token;
    // In V8 a substring keeps its whole parent string in memory, so a copy is stored.
    remembered.set(value.length > LONGEST_REMEMBERED ? token : Buffer.from(value).toString(), token);
    this.#issued.add(token);
    return token;
  }

  /**
   * The token for a value that is spelled like something public, such as `true`, `files` or the name of a column. The
   * value is not remembered as private, because the same token in a known message would give it away.
   */
  tokenHereOnly(kind: Kind, value: string): string {
    const token = this.#values.get(value) ?? this.#newToken(kind, value);
    if (this.#issued.size >= MOST_REMEMBERED.values) return token;
    this.#issued.add(token);
    this.#hiddenInPlaces.set(value, token);
    return token;
  }

  /** The token of a value that stood in a value's place somewhere, however it is spelled. */
  tokenInPlace = (value: string): string | undefined =>
    this.#hiddenInPlaces.get(value) ?? (this.isHidden(value) ? this.#values.get(value) : undefined);

  #newToken(kind: Kind, value: string): string {
    return `${kind}_${createHmac("sha256", this.#salt).update(value).digest("hex").slice(0, TOKEN_DIGITS)}`;
  }

  /**
   * Remembers the replacement for a value from a table's rows. Such a value is hidden wherever a sentence quotes it, even
   * if it is spelled like a column, a small number or one of this program's words.
   */
  hideRowValue(value: string, replacement = this.token("value", value)): string {
    if (this.#rowValues.size >= MOST_REMEMBERED.values) return replacement;
    this.#rowValues.set(value, replacement);
    if (value.length > LONGEST_REMEMBERED || /[`\n]/.test(value)) this.#unquotable.add(value);
    return replacement;
  }

  hiddenRowValue = (value: string): string | undefined => this.#rowValues.get(value);

  /** Replaces the quoted row values that a reader of backticks would split. */
  withoutUnquotable(sentence: string): string {
    let text = sentence;
    for (const value of text.includes("`") ? this.#unquotable : [])
      text = text.replaceAll(`\`${value}\``, () => `\`${this.token("value", value)}\``);
    return text;
  }

  /** For a message from the user's own code, which `withoutMessages` then replaces wherever it is repeated. */
  hideMessage(message: string): void {
    if (message.length < SHORTEST_MESSAGE || this.#messages.has(message) || this.#issued.has(message)) return;
    // The older messages are dropped, because the text that is being redacted holds the newest ones.
    if (this.#messages.size >= MOST_REMEMBERED.messages) this.#messages.clear();
    this.#messages.add(message.slice(0, 2000));
    this.#messagePattern = null;
  }

  /**
   * Replaces the user's messages in a text. A message is recognised by its start, since a report may have cut it short.
   */
  withoutMessages(text: string): string {
    if (this.#messages.size === 0) return text;
    const patternOf = (message: string): string =>
      escapeRegExp(message.slice(0, 60)) + (message.length > 60 ? ".*" : "");
    const longestFirst = (): string[] => [...this.#messages].sort((a, b) => b.length - a.length);
    this.#messagePattern ??= new RegExp(longestFirst().map(patternOf).join("|"), "g");
    return text.replace(this.#messagePattern, (message) => this.token("message", message));
  }

  /**
   * Redacts a text and caches the last result. This is for a long text that comes again and again, such as the schema
   * in each commit.
   */
  repeated(rule: TextRedactor, text: string): string {
    if (this.#last?.rule !== rule || this.#last.text !== text) this.#last = { rule, text, redacted: rule(this, text) };
    return this.#last.redacted;
  }

  /** Whether the value has been seen in a place that is known to be private. */
  isHidden = (value: string): boolean => this.#values.has(value) && !this.#kept.has(value);
  /** Whether it has been given a token for any reason. */
  hasToken = (value: string): boolean => this.isHidden(value) || (this.#words.has(value) && !this.#kept.has(value));
  isKept = (value: string): boolean => this.#kept.has(value) || this.#issued.has(value);
  isToken = (text: string): boolean => this.#issued.has(text);
  isTable = (name: string): boolean => this.#tables.has(name);
  get hidden(): number {
    return this.#issued.size;
  }

  /** Marks a value as public. This is for column names, and for setting values that cannot hold anything private. */
  keep(value: string): string {
    if (this.#kept.size < MOST_REMEMBERED.kept) this.#kept.add(value);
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
    if (this.isKept(word) || (isOwnWord(word) && !/^\d/.test(word))) return word;
    if (QUANTITY.test(word)) return word.length > 3 && this.isHidden(word) ? this.token("number", word) : word;
    if (isOwnWord(word)) return word;
    if (!this.isHidden(word) && isPublicWord(word)) return word;
    const [, stem, suffix] = TELLING_SUFFIX.exec(word) ?? [];
    if (stem === undefined) return this.token(/^\d+$/.test(word) ? "number" : "word", word);
    return (this.isKept(stem) ? stem : this.token("word", stem)) + suffix;
  }
}
