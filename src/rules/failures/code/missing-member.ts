// NoSuchMethodError and its kin: a class is there, but in another version than its caller was compiled against.
import { classHistory, indexedReleases, indexHeader, libraryClass, methodIn } from "../../../catalog/code/lookup.js";
import { type LibraryClass, type LibraryMember, methodKey } from "../../../catalog/code/model.js";
import { isAtLeast, releaseLine } from "../../../catalog/version.js";
import { maxBy, present, unique } from "../../../core/collections.js";
import { series } from "../../../core/format.js";
import { describeReleases } from "../../../derive/trace/releases.js";
import type { Frame } from "../../../readers/text/model.js";
import { bundleForSpark, type ClassPath, classPathNotes, releasesOfJars } from "./class-path.js";
import { findMember, type MissingMember, memberText } from "./members.js";
import { jarFor, loadedFrom, ONE_BUNDLE, SHADED } from "./missing-class.js";
import type { Linkage } from "./model.js";

/** Avro and Parquet come with the engine, so it is the engine's release that chooses theirs. */
const SUPPLIED_BY_ENGINE = ["Avro", "Parquet"];

export function explainMissingMember(member: MissingMember, caller: Frame | undefined, classPath: ClassPath): Linkage {
  const text = `\`${memberText(member)}\``;
  const library = libraryClass(member.owner);
  const wanted = classPath.isWhole ? null : loadedFrom(member.owner);
  if (library) return inLibrary(member, library, caller, classPath, wanted);
  if (member.owner.startsWith("scala.")) {
    return {
      summary: `A jar was built for another Scala version than the job runs, which lacks ${text}.`,
      notes: classPathNotes(classPath, "scala-library"),
      steps: [
        {
          do: "Use the Hudi bundle whose suffix, such as `_2.12`, is that of the `scala-library` jar in Spark's `jars` folder, and run exactly one Hudi bundle.",
        },
      ],
      wanted: null,
    };
  }
  if (member.owner.startsWith("java.")) {
    return {
      summary: `A jar was built with a newer Java than the job runs, which lacks ${text}.`,
      notes: [],
      steps: [{ do: "Run the job on the Java that the jar was built with, or use a jar that was built with yours." }],
      wanted: null,
    };
  }
  if (/^org\.apache\.(?:hudi|spark\.sql\.hudi)\./.test(member.owner)) return { ...inHudi(member, classPath), wanted };
  const jar = jarFor(member.owner);
  return {
    summary: `The loaded \`${member.owner}\` is of another version than its caller needs: it lacks ${text}.`,
    notes: [jar && `That class belongs to ${jar}.`, ...classPathNotes(classPath)].filter(present),
    steps: [
      {
        do: "Find the jar that the class is loaded from, and replace it with the version that the caller was built against. If two jars have it, keep one.",
      },
    ],
    wanted,
  };
}

function inHudi(member: MissingMember, classPath: ClassPath): Omit<Linkage, "wanted"> {
  const text = `\`${memberText(member)}\``;
  const mixedType = [member.owner, ...(member.types ?? [])].find(
    (type) => SHADED.test(type) || /^org\.apache\.(?:avro|parquet)\./.test(type),
  );
  const history = classHistory(member.owner) ?? [];
  const having = indexedReleases().filter((_, index) => {
    const version = history[index];
    return typeof version === "object" && methodIn(version, methodKey("", member.name));
  });
  return {
    summary: `Two Hudi jars that do not belong together are loaded: one calls ${text}, which the other lacks.`,
    notes: [
      having.length > 0 && `Hudi ${describeReleases(having)} has a method of that name.`,
      mixedType &&
        `The call names \`${mixedType}\`. Some kinds of bundle rename that library and others do not, so even two bundles of one release can clash.`,
      ...classPathNotes(classPath),
    ].filter(present),
    steps: [{ do: ONE_BUNDLE }],
  };
}

function inLibrary(
  member: MissingMember,
  owner: LibraryClass,
  caller: Frame | undefined,
  classPath: ClassPath,
  wanted: Linkage["wanted"],
): Linkage {
  const { library, artifact } = owner;
  const text = `\`${memberText(member)}\``;
  const found = findMember(owner, member) ?? newestTypeIn(member, library);
  const [having = [], lacking = []] = [found?.in, found?.notIn].map((releases = []) =>
    unique(releases.map(releaseLine)).filter(present),
  );
  const running = library === "Spark" ? classPath.sparkLine : null;
  const isAltered =
    having.length > 0 && (running ? having.includes(running) && library === "Spark" : lacking.length === 0);
  const inHBase =
    (caller?.class.includes(".hadoop.hbase.") ?? member.owner.endsWith("HdfsDataInputStream")) &&
    library === "Hadoop" &&
    having.every((line) => line.startsWith("2."));
  const lines = (list: string[], conjunction: string): string => `${library} ${series(list, 9, conjunction)}`;
  const summary = inHBase
    ? `The HBase inside Hudi's bundle was built for Hadoop 2, and calls ${text}, which Hadoop 3 lacks.`
    : `The job's ${library} is not the one that the calling jar was built for: it lacks ${text}.`;
  const notes = [
    having.length > 0 &&
      `${lines(having, "and")} ${having.length > 1 ? "have" : "has"} it${lacking.length > 0 ? `, and ${lines(lacking, "and")} ${lacking.length > 1 ? "do" : "does"} not` : ""}.`,
    having.length === 0 &&
      lacking.length > 0 &&
      `It is in none of ${lines(lacking, "or")} as Apache builds them, so the caller was built for a vendor's ${library} or for another release of it.`,
    isAltered &&
      `So the job runs a vendor's build of ${library}, or another patch release, or a second jar hides the class.`,
    ...classPathNotes(classPath, artifact),
  ].filter(present);
  if (inHBase) return { summary, notes, steps: rebuildSteps(found?.usedBy ?? []), wanted: null };
  return {
    summary,
    notes,
    steps: [{ do: stepFor(owner, having, lacking, isAltered, classPath) }],
    wanted: isAltered || !found ? wanted : null,
  };
}

/** Hudi uses HBase's code only to read and write HFiles, and later releases have their own. */
function rebuildSteps(usedBy: number[]): Linkage["steps"] {
  const last = releasesOfJars(usedBy).at(-1);
  const free =
    last && indexHeader().jars.find(({ name, release }) => name.includes("bundle") && !isAtLeast(last, release));
  const upgrade = free
    ? `Upgrade to Hudi ${free.release} or later, whose bundle no longer makes this call, or rebuild`
    : "Rebuild";
  return [
    {
      do: `${upgrade} the bundle against an HBase that was compiled for Hadoop 3.`,
    },
  ];
}

/** A method that is not indexed can only be in the releases that have all the classes which it names. */
function newestTypeIn({ types }: MissingMember, library: string): LibraryMember | undefined {
  const named = (types ?? []).map(libraryClass).filter((type) => type?.library === library);
  const scarcest = maxBy(named, (type) => type?.members[""]?.notIn.length ?? 0)?.members[""];
  return scarcest?.notIn.length ? scarcest : undefined;
}

function stepFor(
  { library }: LibraryClass,
  having: string[],
  lacking: string[],
  isAltered: boolean,
  { sparkLine, releases }: ClassPath,
): string {
  if (library === "Spark") {
    if (isAltered)
      return "On a managed service, use the Hudi that it supplies. Elsewhere, use the newest patch release of Hudi that has a bundle for your Spark.";
    // If the evidence does not show the job's Spark release, it is most likely the first one that is newer than the
    // bundle.
    const line = sparkLine ?? lacking.find((one) => isAtLeast(one, having.at(-1) ?? one)) ?? lacking.at(-1);
    return `Use the Hudi bundle for the Spark that \`spark-submit --version\` prints. ${line && !sparkLine ? "For example, " : ""}${line ? bundleForSpark(line, releases) : ""}`.trim();
  }
  if (library === "Flink")
    return "Use the Hudi bundle whose name has the release that `flink --version` prints, such as `hudi-flink1.17-bundle` for Flink 1.17.";
  const needed = having.length > 0 ? ` The caller needs ${library} ${series(having, 9, "or")}.` : "";
  return SUPPLIED_BY_ENGINE.includes(library)
    ? `Use the Hudi bundle that was built for your engine's release, which brings its own ${library}, and remove any other ${library} jar that you added.${needed}`
    : `Use a Hudi bundle that was built against your ${library}.${needed}`;
}
