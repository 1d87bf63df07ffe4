// What the index of Hudi's code holds. `scripts/code-index/` reads it from the release jars; docs/code-index.md tells how.

/** Stands in a message for each part that depends on the run. */
export const GAP = "\uFFFC";

export interface CodeIndexHeader {
  /** Oldest first. */
  releases: string[];
  /** The Spark lines for which each release has a bundle. */
  sparkLines: Record<string, string[]>;
  /** The jars of Hudi's that were read. */
  jars: { name: string; release: string }[];
}

/** A top-level class of Hudi's, with its nested classes and closures, through the releases. */
export interface IndexedClass {
  versions: ClassVersion[];
  /** For each release in order: the index of its version, `-1` if it lacks the class, `null` if no jar tells. */
  byRelease: (number | null)[];
}

export interface ClassVersion {
  /** The Maven artifact, without its Scala suffix: `hudi-common`. */
  module: string;
  /** `HoodieTableMetaClient.java`. */
  file: string;
  /** By `methodKey`, so that overloads and lambdas are joined with the method that has their name. */
  methods: Record<string, IndexedMethod>;
  /** The names of its nested classes, after the `$`. */
  nested: string[];
  sites: Site[];
  guards: Guard[];
}

/**
 * The first number changes whenever the method's code does. The others are the lines that have code, each as its
 * distance from the line before.
 */
export type IndexedMethod = [revision: number, ...lineSteps: number[]];

/** A place in the code that throws, or that logs at level INFO or above. */
export interface Site {
  /** A `check` hands its message to a helper such as `checkArgument`, which throws. */
  kind: "throw" | "check" | "error" | "warning" | "info";
  method: string;
  line: number;
  /** The simple name of the exception's class. */
  exception?: string;
  /** With `GAP` for each part that depends on the run. */
  message: string;
  /**
   * Set when the real fault lies elsewhere. `attached`: it is this exception's cause. `dropped`: it was caught here
   * and not passed on. `logged`: it is among the errors that were logged before.
   */
  cause?: "attached" | "dropped" | "logged";
  /** The settings that the nearest condition around it tests. */
  settings?: TestedSetting[];
}

export interface TestedSetting {
  key: string;
  /** The value with which the code is reached, where the condition is a plain test of a boolean. */
  value?: boolean;
}

/** Lines that run only while a boolean setting is true. */
export interface Guard {
  key: string;
  lines: number[];
}

/** A message, and the classes that hold it in some release. */
export type IndexedMessage = [message: string, ...classes: string[]];

/** A class of Spark, Hadoop, Hive, Avro, Parquet or Flink that Hudi's jars use. */
export interface LibraryClass {
  /** `Spark`. */
  library: string;
  /** The Maven artifact that holds it, without its Scala suffix. Absent when none of those read does. */
  artifact?: string;
  /** The releases of the library in which the class was looked for, oldest first. */
  examined: string[];
  /** By `name(parameter descriptors)result` for a method and by name for a field. `""` is the class itself. */
  members: Record<string, LibraryMember>;
}

export interface LibraryMember {
  /** The examined releases that have it. */
  in: string[];
  /** The examined releases that lack it. In the others, it may be inherited from a jar that was not read. */
  notIn: string[];
  /** Indexes into the header's `jars`. */
  usedBy: number[];
}

/** A package of another project that Hudi's bundles carry. Both lists are indexes into the header's `jars`. */
export interface BundledPackage {
  /** Under its own name. */
  plain: number[];
  /** Relocated below `org.apache.hudi.`. */
  shaded: number[];
}

/** The top-level class of a class name, with dots. */
export const topLevelClass = (name: string): string => name.replaceAll("/", ".").replace(/\$.*/, "");

/** The method in whose source a compiled method lies: `write` for `lambda$write$3` and for `$anonfun$write$1`. */
export function methodKey(className: string, method: string): string {
  // Scala 2.11 compiles each closure to a class, which has the method's name.
  const name = /\$\$anonfun\$(.*)/.exec(className)?.[1] ?? method.replace(/^(?:lambda|\$anonfun)\$/, "");
  const [first = ""] = name.replace(/^org\$[\w$]*?\$\$/, "").split("$");
  const key = /^\d*$/.test(first) ? "null" : first;
  return key === "new" ? "<init>" : key === "static" ? "<clinit>" : key;
}
