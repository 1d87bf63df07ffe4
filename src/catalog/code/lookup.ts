// Look-ups in the index of Hudi's code.
import { builtFile, lazy } from "../../core/data.js";
import {
  type BundledPackage,
  type ClassVersion,
  type CodeIndexHeader,
  type IndexedClass,
  type IndexedMessage,
  type IndexedMethod,
  type LibraryClass,
  topLevelClass,
} from "./model.js";
import { openPack } from "./pack.js";

const pack = lazy(() => openPack(builtFile("data/code-index.bin")));

export const indexHeader = (): CodeIndexHeader => pack()<CodeIndexHeader>("header") as CodeIndexHeader;

/** The Hudi releases that the index covers, oldest first. */
export const indexedReleases = (): string[] => indexHeader().releases;

export const indexedMessages = (): IndexedMessage[] => pack()<IndexedMessage[]>("messages") ?? [];

/** The full names of Hudi's classes with this simple name. */
export const classesNamed = (simpleName: string): string[] => pack()<string[]>(`named ${simpleName}`) ?? [];

/** `name` may be that of a nested class, in this function and in those below. */
export const libraryClass = (name: string): LibraryClass | undefined => pack()(`library ${name}`);

export const bundledPackage = (name: string): BundledPackage | undefined => pack()(`package ${name}`);

/** A class in one release. `absent` means that the release lacks it, and `unknown` that no jar tells. */
export type ClassInRelease = ClassVersion | "absent" | "unknown";

/** A class in each release, oldest first. `null` when no release is known to have it. */
export function classHistory(name: string): ClassInRelease[] | null {
  const indexed = pack()<IndexedClass>(`class ${topLevelClass(name)}`);
  return (
    indexed?.byRelease.map((index) => (index === null ? "unknown" : (indexed.versions[index] ?? "absent"))) ?? null
  );
}

/** The releases that are known to have a class. */
export function releasesWithClass(name: string): string[] {
  const nested = /\$([A-Z][\w$]*)$/.exec(name)?.[1];
  const history = classHistory(name) ?? [];
  return indexedReleases().filter((_, index) => {
    const version = history[index];
    return typeof version === "object" && (!nested || version.nested.includes(nested));
  });
}

/** Whether a release has a class. `null` when the release, the class's module or the class is not indexed. */
export function hasClass(name: string, release: string): boolean | null {
  const version = classHistory(name)?.[indexedReleases().indexOf(release)] ?? "unknown";
  return version === "unknown" ? null : releasesWithClass(name).includes(release);
}

export function methodIn({ methods }: ClassVersion, key: string): IndexedMethod | undefined {
  return Object.hasOwn(methods, key) ? methods[key] : undefined;
}

/** The lines of a method that have code. */
export function linesIn([, ...steps]: IndexedMethod): number[] {
  let line = 0;
  return steps.map((step) => {
    line += step;
    return line;
  });
}

/** Whether a module is compiled once for each Spark or Flink release. Only one of those builds is indexed. */
export const isEngineAdapter = (module: string): boolean => /(?:spark|flink)\d/.test(module);
