// Checks the catalog against the code index: the frames and messages of Hudi's in a pattern's examples, and the
// pattern's claims about releases.
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { matchedLength } from "../../src/catalog/code/messages.js";
import {
  type CodeIndexHeader,
  type IndexedClass,
  type IndexedMessage,
  methodKey,
  topLevelClass,
} from "../../src/catalog/code/model.js";
import { openPack } from "../../src/catalog/code/pack.js";
import type { KeyCatalog } from "../../src/catalog/config-keys.js";
import type { Pattern } from "../../src/catalog/patterns.js";
import { compareVersions } from "../../src/catalog/version.js";
import { unique } from "../../src/core/collections.js";

export type CheckedPattern = Pick<Pattern, "examples" | "fixes" | "steps" | "reproduced">;

const FRAME = /^ *at (org\.apache\.(?:hudi\.(?!org\.|com\.)|spark\.sql\.hudi\.)[\w.$]+)\.([\w$<>]+)\(/gm;
const HUDI_EXCEPTION = /\b(org\.apache\.hudi\.(?!org\.|com\.)[\w.]+(?:Exception|Error)): (?:java\.[\w.]+: )?(.+)$/;
/** The packages of the modules that are indexed for no release, or for too few to say that none has a name. */
const PARTLY_INDEXED =
  /^org\.apache\.hudi\.(?:utilities|sink|source|connect|aws|gcp|cli|table\.(?:format|catalog)|sync\.(?:datahub|adb))\./;

export class PatternChecker {
  readonly #index = openPack("catalog/code/index.bin");
  readonly #releases = this.#index<CodeIndexHeader>("header")?.releases ?? [];
  readonly #messages = this.#index<IndexedMessage[]>("messages") ?? [];
  readonly #excused = Object.keys(parse(readFileSync("catalog/code/not-indexed.yaml", "utf8")));
  readonly #keys: KeyCatalog = JSON.parse(readFileSync("catalog/config/keys.json", "utf8"));

  /** What the jars contradict, each in a sentence. */
  faultsIn(pattern: CheckedPattern): string[] {
    const examples = pattern.examples.match;
    return unique([
      ...examples.flatMap((example) => [...this.#frames(example), ...this.#message(example)]),
      ...this.#claims(pattern),
    ]);
  }

  #isExcused(text: string): boolean {
    return this.#excused.some((start) => text.startsWith(start));
  }

  #class(name: string): IndexedClass | undefined {
    return this.#index(`class ${topLevelClass(name)}`);
  }

  #frames(example: string): string[] {
    return [...example.matchAll(FRAME)].flatMap(([, name = "", method = ""]) => {
      const key = methodKey(name, method);
      const exists = this.#class(name)?.versions.some(
        ({ methods }) => key === "null" || key === "apply" || Object.hasOwn(methods, key),
      );
      return exists || PARTLY_INDEXED.test(name) || this.#isExcused(name)
        ? []
        : `No release has the frame ${name}.${method}.`;
    });
  }

  /** The message of the example's last exception, if that is one of Hudi's. */
  #hudiMessage(example: string): string | undefined {
    const last = example.split("\n").findLast((line) => /^(?! *at ).*(?:Exception|Error)\b/.test(line)) ?? "";
    const isPartly = [...example.matchAll(FRAME)].slice(0, 1).some(([, name = ""]) => PARTLY_INDEXED.test(name));
    const [, exception = "", text = ""] = HUDI_EXCEPTION.exec(last) ?? [];
    return isPartly || PARTLY_INDEXED.test(exception) || this.#isExcused(text) ? undefined : text;
  }

  #holders(text: string): IndexedMessage[] {
    return this.#messages.filter(([message]) => matchedLength(message, text) > 0);
  }

  #message(example: string): string[] {
    const text = this.#hudiMessage(example);
    return text && this.#holders(text).length === 0 ? [`No release has the message "${text}".`] : [];
  }

  /** For each release: whether it has one of the messages, or `null` if no jar tells. */
  #presence(texts: string[]): (boolean | null)[] {
    const held = texts.flatMap((text) => this.#holders(text));
    return this.#releases.map((_, release) => {
      const answers = held.flatMap(([message, ...names]) =>
        names.map((name) => {
          const { versions = [], byRelease = [] } = this.#class(name) ?? {};
          const version = byRelease[release] ?? null;
          return version === null ? null : (versions[version]?.sites.some((site) => site.message === message) ?? false);
        }),
      );
      return answers.includes(true) || (answers.includes(null) ? null : false);
    });
  }

  #claims({ examples, fixes, steps, reproduced }: CheckedPattern): string[] {
    const named = [
      ...fixes.map(({ version }) => version),
      ...steps.flatMap(({ since, before }) => [since ?? [], before ?? []].flat()),
    ];
    const newest = this.#releases.at(-1) ?? "";
    const faults = named
      .filter((version) => compareVersions(version, newest) > 0)
      .map((version) => `Hudi ${version} is not a release.`);
    for (const { since, set = {} } of steps) {
      const lacking = Object.keys(set).filter((key) => since && this.#lacks(since, key));
      faults.push(
        ...lacking.map((key) => `A step for Hudi ${since} and later sets ${key}, which that release does not read.`),
      );
    }
    // The checks below hold only for a pattern whose examples all have a message of Hudi's. Any other pattern can occur
    // in a release that lacks those messages.
    const texts = examples.match.map((example) => this.#hudiMessage(example) ?? "");
    if (texts.length === 0 || texts.includes("")) return faults;
    const presence = this.#presence(texts);
    const lacks = (release: string): boolean => presence[this.#releases.indexOf(release)] === false;
    for (const release of reproduced.filter(lacks))
      faults.push(`It cannot have been reproduced on ${release}, which has none of its messages.`);
    for (const { version } of fixes) {
      const around = this.#releases.filter((release) => compareVersions(release, version) <= 0);
      if (around.length > 0 && around.every(lacks))
        faults.push(`Hudi ${version} cannot have changed it: no release up to that one has its messages.`);
    }
    return faults;
  }

  #lacks(release: string, key: string): boolean {
    const { releases, keys } = this.#keys;
    const forms = keys[key] ?? [];
    const spellings = [key, ...forms.flatMap(({ aliases = [] }) => aliases)];
    const isRead = spellings.some((name) => keys[name]?.some((form) => form.releases.includes(release)));
    return forms.length > 0 && releases.includes(release) && !isRead;
  }
}
