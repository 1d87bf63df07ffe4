// What Hudi's jars need from Spark, Hadoop, Hive, Avro, Parquet and Flink, and which releases of those have it.
import type { LibraryClass, LibraryMember } from "../../src/catalog/code/model.js";
import { groupBy, unique } from "../../src/core/collections.js";
import type { ClassFile, MemberRef } from "./class-file.js";
import { readJar } from "./program.js";

/** By class: what it extends and implements, and its members. */
export type LibraryJarFacts = Record<string, { parents: string[]; members: string[] }>;

export interface LibraryRelease {
  library: string;
  release: string;
  jars: { artifact: string; classes: LibraryJarFacts }[];
}

/** Hive comes first, since its classes lie within Hadoop's package. */
const LIBRARIES: [prefix: RegExp, library: string][] = [
  [/^org\/apache\/(?:hadoop\/)?hive\//, "Hive"],
  [/^org\/apache\/hadoop\/(?!hbase)/, "Hadoop"],
  [/^org\/apache\/spark\//, "Spark"],
  [/^org\/apache\/avro\//, "Avro"],
  [/^org\/apache\/parquet\//, "Parquet"],
  [/^org\/apache\/flink\//, "Flink"],
];
/** Parent classes outside the libraries. They have none of the members that Hudi needs, except those of `Object`. */
const BARE_PARENT =
  /^(?:java\/(?:lang\/(?:Object|Cloneable)|io\/Serializable)|scala\/(?:Serializable|Product|Equals))$/;
const OF_OBJECT = /^(?:toString|equals|hashCode|getClass|clone|wait|notify\w*|product\w+)\(/;

const libraryFor = (name: string): string | undefined => LIBRARIES.find(([prefix]) => prefix.test(name))?.[1];
const memberKey = ({ name, type }: MemberRef): string => (type.startsWith("(") ? name + type : name);

const methodName = (member: string): string => member.replace(/\(.*/, "");

export function libraryUses(classes: ClassFile[], carried: Set<string>): Record<string, string[]> {
  const refs = classes.flatMap(({ pool }) => [
    ...pool.classNames().map((owner) => ({ owner, name: "", type: "" })),
    ...pool.members(),
  ]);
  const needed = groupBy(
    refs.filter(({ owner }) => libraryFor(owner) && !carried.has(owner)),
    ({ owner }) => owner,
  );
  return Object.fromEntries([...needed].map(([owner, members]) => [owner, unique(members.map(memberKey))]));
}

export async function readLibraryJar(path: string, library: string): Promise<LibraryJarFacts> {
  const { classes } = await readJar(path, (name) => libraryFor(name) === library && !name.includes("$$anon"));
  return Object.fromEntries(
    classes.map(({ name, parent, interfaces, fields, methods }) => {
      const members = [...fields, ...methods].filter(
        (member) => !member.isPrivate && !member.name.startsWith("$anonfun"),
      );
      return [name, { parents: parent ? [parent, ...interfaces] : [], members: members.map(memberKey) }];
    }),
  );
}

/**
 * Whether a class has a member in a release. It is `null` when the member may be inherited from a class that was not
 * read.
 */
function hasMember(release: LibraryRelease, owner: string, member: string): boolean | null {
  const found = release.jars.find(({ classes }) => Object.hasOwn(classes, owner))?.classes[owner];
  if (!found) return BARE_PARENT.test(owner) ? false : null;
  if (member === "" || found.members.includes(member) || OF_OBJECT.test(member)) return true;
  // Constructors are not inherited, and what the JDK or Scala declares cannot name a library's class.
  const parents = member.startsWith("<init>")
    ? []
    : found.parents.filter((name) => libraryFor(name) || !member.includes("org/apache"));
  const inherited = parents.map((parent) => hasMember(release, parent, member));
  return inherited.includes(true) || (inherited.includes(null) ? null : false);
}

/** `uses` holds what each of Hudi's jars needs, in the order of the index's header. */
export function libraryClasses(
  uses: Record<string, string[]>[],
  releases: LibraryRelease[],
): Map<string, LibraryClass> {
  const owners = unique(uses.flatMap(Object.keys)).sort();
  return new Map(
    owners.map((owner) => {
      const library = libraryFor(owner) ?? "";
      const all = releases.filter((release) => release.library === library);
      const holders = all.map(({ jars }) => jars.find(({ classes }) => Object.hasOwn(classes, owner))?.artifact);
      const artifact = holders.findLast(Boolean);
      const examined = artifact ? all : [];
      const needed = uses.flatMap((used) => used[owner] ?? []);
      // Bundles that were not read call other forms of the same methods.
      const names = new Set(needed.map(methodName));
      const declared = all.flatMap(({ jars }) => jars.flatMap(({ classes }) => classes[owner]?.members ?? []));
      const members = unique([...needed, ...declared.filter((member) => names.has(methodName(member)))])
        .sort()
        .map((member): [string, LibraryMember] => {
          const answers = examined.map((release, index) =>
            holders[index] ? hasMember(release, owner, member) : false,
          );
          const where = (answer: boolean): string[] =>
            examined.filter((_, index) => answers[index] === answer).map(({ release }) => release);
          const usedBy = uses.flatMap((used, jar) => (used[owner]?.includes(member) ? jar : []));
          return [member, { in: where(true), notIn: where(false), usedBy }];
        });
      return [
        owner.replaceAll("/", "."),
        { library, artifact, examined: examined.map(({ release }) => release), members: Object.fromEntries(members) },
      ];
    }),
  );
}
