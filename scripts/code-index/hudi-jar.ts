// Reads what the index needs from one jar of Hudi's: its classes, config keys and uses of other libraries.
import { createHash } from "node:crypto";
import { type ClassVersion, type Guard, methodKey, type Site, topLevelClass } from "../../src/catalog/code/model.js";
import { groupBy, unique } from "../../src/core/collections.js";
import type { ClassFile, Member } from "./class-file.js";
import { Conditions } from "./conditions.js";
import { type DeclaredKey, declaredKeys } from "./config-keys.js";
import { Evaluator } from "./evaluate.js";
import type { MethodBody } from "./expressions.js";
import { type Instruction, reachedOnlyThrough } from "./instructions.js";
import { libraryUses } from "./libraries.js";
import { Program, readJar } from "./program.js";
import { SiteFinder } from "./sites.js";

export interface ClassFacts extends Omit<ClassVersion, "methods"> {
  methods: Record<string, { digest: string; lines: number[] }>;
}

export interface HudiJarFacts {
  modules: string[];
  classes: Record<string, ClassFacts>;
  keys: DeclaredKey[];
  /** Every text in the code that looks like a config key. */
  keyLiterals: string[];
  /** By class, the members of other projects that it needs and does not carry. */
  uses: Record<string, string[]>;
  /** The packages of other projects that it carries, as they are named in the jar. */
  packages: string[];
}

/** Bundles carry copies of other projects' classes, some of them relocated below Hudi's own package. */
const OWN =
  /^org\/apache\/(?:hudi\/(?!(?:(?:spark\/)?(?:org|com)|io\/(?:javalin|grpc|netty)|javax)\/)|spark\/|flink\/table\/)/;
/** Parsers and stubs that tools wrote, which are large and say nothing of a fault. */
const GENERATED = /Sql(?:Base|Common)(?:Base)?(?:Parser|Lexer|Visitor|Listener)|metaserver\/thrift\//;
/** The HBase inside a bundle is compiled against one Hadoop, and is a common source of linkage errors. */
const BUNDLED_HBASE = /org\/apache\/hadoop\/hbase\/(?:io|fs|util)\//;
const ADDED_BY_COMPILER = /^(?:append|toString|valueOf|<init>|close|addSuppressed|getClass|requireNonNull|access|)$/;
const MODULE_END = /^META-INF\/maven\/org\.apache\.hudi\/([^/]+?)(?:_2\.1\d)?\/pom\.properties$/;

export async function readHudiJar(path: string): Promise<HudiJarFacts> {
  const { entries, classes } = await readJar(path, (name) => OWN.test(name) || BUNDLED_HBASE.test(name));
  const moduleByClass = modulesIn(entries);
  const own = classes.filter(({ name }) => OWN.test(name) && !GENERATED.test(name) && moduleByClass.has(name));
  const evaluator = new Evaluator(new Program(own));
  const conditions = new Conditions(evaluator);
  const finder = new SiteFinder(evaluator, conditions);
  const facts = [...groupBy(own, ({ name }) => topLevelClass(name))].map(
    ([name, files]) => [name, classFacts(files, moduleByClass.get(files[0]?.name ?? "") ?? "", finder)] as const,
  );
  const carried = entries.filter((entry) => entry.endsWith(".class")).map((entry) => entry.slice(0, -".class".length));
  const strings = unique(own.flatMap(({ pool }) => pool.strings()));
  return {
    modules: unique(moduleByClass.values()),
    classes: Object.fromEntries(facts),
    keys: declaredKeys(evaluator),
    keyLiterals: strings.filter((text) => /^hoodie\.[\w.-]+$/.test(text)),
    uses: libraryUses(classes, new Set(carried)),
    packages: unique(
      carried
        .filter((name) => !OWN.test(name) && !name.startsWith("META-INF"))
        .map((name) => name.split("/").slice(0, -1).join(".")),
    ),
  };
}

/** A bundle is its modules' jars one after another, and Maven ends each of those with its `pom.properties`. */
function modulesIn(entries: string[]): Map<string, string> {
  const modules = new Map<string, string>();
  const ends = entries.filter((entry) => entry.endsWith("/pom.properties"));
  // In the jar of a single module, that file may stand anywhere.
  let current = ends.length === 1 ? MODULE_END.exec(ends.join())?.[1] : undefined;
  for (const entry of entries.toReversed()) {
    if (entry.endsWith("/pom.properties")) current = MODULE_END.exec(entry)?.[1];
    if (!current || !entry.endsWith(".class")) continue;
    // In `hudi-flink` the `pom.properties` lies among the classes, so the last of them seem to belong to the next
    // module.
    const isFlinks = current === "hudi-sync-common" && !/\/(?:sync|hive)\//.test(entry);
    modules.set(entry.slice(0, -".class".length), isFlinks ? "hudi-flink" : current);
  }
  return modules;
}

function classFacts(files: ClassFile[], module: string, finder: SiteFinder): ClassFacts {
  const methods = files.flatMap((file) =>
    file.methods.flatMap((method) => {
      const body =
        method.code?.lines.length && !method.name.startsWith("productElement")
          ? finder.evaluator.program.body(method)
          : undefined;
      return body ? { key: methodKey(file.name, method.name), method, body } : [];
    }),
  );
  const found = methods.map(({ key, method, body }) => methodFacts(key, method, body, finder));
  const byKey = [...groupBy(methods, ({ key }) => key)].map(([key, joined]) => {
    const lines = unique(joined.flatMap(({ method }) => method.code?.lines.map(({ line }) => line) ?? []));
    return [key, { digest: digest(joined.map(({ body }) => body)), lines: lines.sort((a, b) => a - b) }] as const;
  });
  return {
    module,
    file: files[0]?.sourceFile ?? "",
    methods: Object.fromEntries(byKey.sort(([a], [b]) => (a < b ? -1 : 1))),
    nested: unique(files.flatMap(({ name }) => /^[^$]+\$([A-Z][\w$]*)$/.exec(name)?.[1] ?? [])).sort(),
    sites: distinct(found.flatMap(({ sites }) => sites)).sort((a, b) => a.line - b.line),
    guards: distinct(found.flatMap(({ guards }) => guards)),
  };
}

function methodFacts(
  key: string,
  { code }: Member,
  body: MethodBody,
  finder: SiteFinder,
): { sites: Site[]; guards: Guard[] } {
  if (!code) return { sites: [], guards: [] };
  const { guards, nearest } = finder.conditions.inMethod(body, code);
  // What cannot be reached once the handlers are taken away is the code of `catch` blocks.
  const finallyOnly = { ...code, handlers: code.handlers.filter(({ catchesAll }) => catchesAll) };
  const [first] = body.instructions;
  const caught = new Set<Instruction>(
    first && code.handlers.length > 0 ? reachedOnlyThrough(body.instructions, finallyOnly, first, -1) : [],
  );
  return { guards, sites: finder.sitesIn(body, nearest, caught).map((site) => ({ method: key, ...site })) };
}

const distinct = <T>(items: T[]): T[] => [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];

/**
 * A hash that is the same for code that makes the same calls and tests, wherever it lies in its file and however its
 * lambdas are numbered.
 */
function digest(bodies: MethodBody[]): string {
  const outlines = bodies.map(({ calls, branches }) => {
    const names = calls.map(({ member }) => member.name.replace(/\$.*/, ""));
    // Each compiler spells out `try` with resources in its own way.
    const tests = names.includes("addSuppressed") ? [] : branches.map(({ at }) => at.opcode);
    return [...names.filter((name) => !ADDED_BY_COMPILER.test(name)), ...tests].join();
  });
  return createHash("sha1").update(outlines.sort().join(";")).digest("base64url").slice(0, 8);
}
