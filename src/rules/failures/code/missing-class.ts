// ClassNotFoundException and NoClassDefFoundError: which jar has the class.
import { codeKnowledge } from "../../../catalog/code/knowledge.js";
import {
  bundledPackage,
  classesNamed,
  classHistory,
  hasClass,
  indexedReleases,
  indexHeader,
  libraryClass,
  releasesWithClass,
} from "../../../catalog/code/lookup.js";
import type { LibraryClass } from "../../../catalog/code/model.js";
import { bundleForModule } from "../../../catalog/code/source.js";
import { releaseLine } from "../../../catalog/version.js";
import { maxBy, present, unique } from "../../../core/collections.js";
import { series } from "../../../core/format.js";
import { describeReleases } from "../../../derive/trace/releases.js";
import { simpleName } from "../../../derive/trace/sites.js";
import { bundleForSpark, type ClassPath, classPathNotes, releasesOfJars } from "./class-path.js";
import type { DecidingEvidence, Explanation } from "./model.js";

type Linkage = Omit<Explanation, "kind" | "wanted">;

/** The prefix that a bundle puts before another project's packages. */
export const SHADED = /^org\.apache\.hudi\.(?:spark\.)?(?=(?:org|com|io\.(?:javalin|netty|grpc))\.)/;
export const ONE_BUNDLE =
  "Keep one Hudi bundle on the class path. Look for others in `--jars`, `--packages`, the engine's own `jars` or `lib` folder, and inside your job's jar.";
const EVERYWHERE = "to the class path of the driver and the executors, or of the tool that failed";

export const loadedFrom = (name: string): DecidingEvidence => ({
  text: `the jar that \`${simpleName(name).replace(/\$$/, "")}\` is loaded from`,
  how: "Spark's event log lists the class path, and the JVM option `-verbose:class` prints each class's jar.",
});

/** The jar that holds a class of another project, by its package. */
export function jarFor(name: string): string | null {
  const holders = Object.entries(codeKnowledge().packages).filter(([prefix]) => name.startsWith(`${prefix}.`));
  return (
    maxBy(holders, ([prefix]) => prefix.length)?.[1].replace(/\b[\w.-]+:[\w.-]+|\bhudi-[\w-]+bundle/g, "`$&`") ?? null
  );
}

export function explainMissingClass(name: string, classPath: ClassPath): Linkage {
  const library = libraryClass(name);
  if (SHADED.test(name)) return shadedClass(name, classPath);
  if (classHistory(name)) return hudiClass(name, classPath);
  if (library?.artifact) return engineClass(name, library, classPath);
  const jar = jarFor(name);
  const [namesake] = /\bhudi\b|hoodie/.test(name) ? classesNamed(simpleName(name)) : [];
  if (namesake && !jar) {
    return {
      summary: `\`${name}\` is not on the class path, and is not a name of Hudi ${describeReleases(indexedReleases())}.`,
      notes: [
        `Hudi ${describeReleases(releasesWithClass(namesake))} has \`${namesake}\`.`,
        ...(name.startsWith("com.uber.") ? ["Before 0.5, Hudi's packages began with `com.uber.hoodie`."] : []),
      ],
      steps: [
        {
          do: `Where a setting or the table's definition names the class, change it to \`${namesake}\`. If the job does run that older Hudi, add its bundle instead.`,
        },
      ],
    };
  }
  const renamed = bundledPackage(name.slice(0, name.lastIndexOf(".")));
  return {
    summary: `\`${name}\` is not on the class path.`,
    notes: [
      jar && `It belongs to ${jar}.`,
      renamed?.plain.length === 0 &&
        "Where Hudi's bundles carry that library, they rename it, so their copy does not count.",
      ...classPathNotes(classPath, /:([\w.-]+)`/.exec(jar ?? "")?.[1]),
    ].filter(present),
    steps: [{ do: `Add ${jar ?? "the jar that holds it"} ${EVERYWHERE}.` }],
  };
}

function shadedClass(name: string, classPath: ClassPath): Linkage {
  const original = name.replace(SHADED, "");
  const carriers = bundledPackage(original.slice(0, original.lastIndexOf(".")))?.shaded ?? [];
  const kinds = unique(
    carriers.map((index) => (indexHeader().jars[index]?.name.includes("flink") ? "Flink" : "Spark")),
  );
  return {
    summary: `A Hudi jar expects its renamed copy of \`${original}\`, and no jar has one.`,
    notes: [
      carriers.length > 0
        ? `The ${series(kinds)} bundles of Hudi ${describeReleases(releasesOfJars(carriers))} carry that package under the new name.`
        : "The Spark and Flink bundles that are indexed do not carry that package under the new name.",
      "Either two kinds of bundle are mixed, or this one renamed a library that it does not carry. The library's own jar does not help.",
      ...classPathNotes(classPath),
    ],
    steps: [
      { do: `${ONE_BUNDLE} If it is alone already, use another release of it, or a build that includes that library.` },
    ],
  };
}

function hudiClass(name: string, classPath: ClassPath): Linkage {
  const having = releasesWithClass(name);
  const module = classHistory(name)?.findLast((version) => typeof version === "object")?.module ?? "";
  const { releases } = classPath;
  const isAbsent = releases.length > 0 && releases.every((release) => hasClass(name, release) === false);
  const [successor] = classesNamed(simpleName(name)).filter((other) =>
    releases.some((release) => hasClass(other, release)),
  );
  const holders = having.length > 0 ? `, in Hudi ${describeReleases(having)} among the releases that are indexed` : "";
  const notes = [`It is part of \`${module}\`${holders}.`, ...classPathNotes(classPath)];
  if (!isAbsent) {
    const step = `Add ${bundleForModule(module)}, of the same release as any other Hudi jar, ${EVERYWHERE}.`;
    return { summary: `Hudi's own \`${name}\` is not on the class path.`, notes, steps: [{ do: step }] };
  }
  return {
    summary: `Hudi ${describeReleases(releases)} does not have \`${name}\`.`,
    notes,
    steps: [
      {
        do: successor
          ? `Where a setting names the class, change it to \`${successor}\`.`
          : `Remove the setting that names the class, or the jar that was built for the other release. ${ONE_BUNDLE}`,
      },
    ],
  };
}

function engineClass(name: string, { library, artifact, members }: LibraryClass, classPath: ClassPath): Linkage {
  const [having = [], lacking = []] = [members[""]?.in, members[""]?.notIn].map((releases = []) =>
    unique(releases.map(releaseLine)).filter(present),
  );
  const { sparkLine, releases } = classPath;
  const lacks = lacking.length > 0 ? `, and not in ${library} ${series(lacking, 9, "or")}` : "";
  const notes = [
    `It is in \`${artifact}\` of ${library} ${series(having, 9)}${lacks}.`,
    ...classPathNotes(classPath, artifact),
  ];
  const isEngine = library === "Spark" || library === "Flink";
  if (!isEngine || lacking.length === 0) {
    return {
      summary: `${library}'s \`${name}\` is not on the class path.`,
      notes,
      steps: [
        {
          do: `Add \`${artifact}\`${lacking.length > 0 ? ` of ${library} ${series(having, 9, "or")}` : ""} ${EVERYWHERE}.`,
        },
      ],
    };
  }
  const fitting = library === "Spark" && sparkLine ? ` ${bundleForSpark(sparkLine, releases)}` : "";
  return {
    summary: `The job's ${library} is not the one that the calling jar was built for: it lacks \`${name}\`.`,
    notes,
    steps: [{ do: `Use the Hudi bundle whose name has the job's ${library} release.${fitting}` }],
  };
}
