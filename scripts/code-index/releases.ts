// Joins the facts of all jars into each class's history through the releases.
import { isEngineAdapter } from "../../src/catalog/code/lookup.js";
import {
  type BundledPackage,
  type ClassVersion,
  GAP,
  type IndexedClass,
  type IndexedMessage,
  type IndexedMethod,
} from "../../src/catalog/code/model.js";
import { groupBy, unique } from "../../src/core/collections.js";
import type { ClassFacts, HudiJarFacts } from "./hudi-jar.js";

export interface HudiRelease {
  release: string;
  jars: (HudiJarFacts & { name: string })[];
}

/** Modules that every Spark bundle holds, in the releases that have them. */
const IN_EVERY_SPARK_BUNDLE =
  /^hudi-(?:common|io|hadoop-common|hadoop-mr|client-common|spark|spark-client|spark-common|sync-common|hive-sync|timeline-service)$/;

/** Whether the release's jars would hold a class of this module, if the release had that class. */
export function coversModule({ jars }: HudiRelease, module: string): boolean {
  // A class that one Spark's or Flink's adapter lacks may be in the adapter of another.
  if (isEngineAdapter(module)) return false;
  const isSparkBundle = ({ name }: { name: string }): boolean => /^hudi-spark.*-bundle/.test(name);
  return jars.some((jar) => jar.modules.includes(module) || (isSparkBundle(jar) && IN_EVERY_SPARK_BUNDLE.test(module)));
}

export function classHistories(releases: HudiRelease[]): Map<string, IndexedClass> {
  const names = unique(releases.flatMap(({ jars }) => jars.flatMap(({ classes }) => Object.keys(classes)))).sort();
  return new Map(names.map((name) => [name, classHistory(name, releases)]));
}

function classHistory(name: string, releases: HudiRelease[]): IndexedClass {
  const found = releases.map(({ jars }) => jars.find(({ classes }) => classes[name])?.classes[name]);
  const modules = unique(found.flatMap((facts) => facts?.module ?? []));
  const digests = new Map<string, string[]>();
  const versions = new Map<string, ClassVersion>();
  const byRelease = releases.map((release, index) => {
    const facts = found[index];
    if (!facts) return modules.every((module) => coversModule(release, module)) ? -1 : null;
    const version = { ...facts, methods: packedMethods(facts, digests) };
    versions.set(JSON.stringify(version), version);
    return [...versions.keys()].indexOf(JSON.stringify(version));
  });
  return { versions: [...versions.values()], byRelease };
}

/**
 * `digests` holds the digests that each method has had so far. A method's revision is the index of its digest in that
 * list.
 */
function packedMethods({ methods }: ClassFacts, digests: Map<string, string[]>): Record<string, IndexedMethod> {
  return Object.fromEntries(
    Object.entries(methods).map(([name, { digest, lines }]) => {
      const seen = unique([...(digests.get(name) ?? []), digest]);
      digests.set(name, seen);
      return [name, [seen.indexOf(digest), ...lines.map((line, index) => line - (lines[index - 1] ?? 0))]];
    }),
  );
}

/** A message with less fixed text than this could come from any program. */
const SHORTEST_MESSAGE = 12;

export function messageList(classes: Map<string, IndexedClass>): IndexedMessage[] {
  const held = [...classes].flatMap(([name, { versions }]) =>
    versions.flatMap(({ sites }) => sites.map(({ message }) => ({ name, message }))),
  );
  const telling = held.filter(({ message }) => message.replaceAll(GAP, "").trim().length >= SHORTEST_MESSAGE);
  return [...groupBy(telling, ({ message }) => message)].map(([message, holders]) => [
    message,
    ...unique(holders.map(({ name }) => name)),
  ]);
}

/** The messages of the exceptions that have no cause, because it was logged before them. */
export function messagesAfterLoggedErrors(classes: Map<string, IndexedClass>): string[] {
  const sites = [...classes.values()].flatMap(({ versions }) => versions.flatMap(({ sites }) => sites));
  return unique(sites.filter(({ cause }) => cause === "logged").map(({ message }) => message));
}

const SHADED = /^org\.apache\.hudi\.(?:spark\.)?/;

/** `jars` are in the order of the index's header. */
export function bundledPackages(jars: HudiJarFacts[]): Map<string, BundledPackage> {
  const carried = jars.flatMap(({ packages }, jar) => packages.filter(Boolean).map((name) => ({ name, jar })));
  const byPlainName = groupBy(carried, ({ name }) => name.replace(SHADED, ""));
  return new Map(
    [...byPlainName].map(([plainName, copies]) => {
      const holders = (isShaded: boolean): number[] =>
        unique(copies.filter(({ name }) => SHADED.test(name) === isShaded).map(({ jar }) => jar));
      return [plainName, { plain: holders(false), shaded: holders(true) }];
    }),
  );
}
