// Errors that the JVM throws when the jars of a job do not fit together.
import { simpleName } from "../../../derive/trace/sites.js";
import type { Thrown, Trace } from "../../../readers/text/model.js";
import { isHudiFrame } from "../../../readers/text/trace/frame.js";
import { type ClassPath, classPathNotes } from "./class-path.js";
import { parseMember } from "./members.js";
import { explainMissingClass, loadedFrom, ONE_BUNDLE, SHADED } from "./missing-class.js";
import { explainMissingMember } from "./missing-member.js";
import type { Explanation, Linkage } from "./model.js";

const MISSING_CLASS = /^(?:ClassNotFoundException|NoClassDefFoundError)$/;
const MISSING_MEMBER = /^NoSuch(?:Method|Field)Error$/;
const OTHER_LINKAGE =
  /^(?:AbstractMethod|IncompatibleClassChange|IllegalAccess|Verify|Linkage|NoSuchMethod|NoSuchField)Error$/;
/** A comma in the middle of a name is a slip of whoever typed it. */
const CLASS_NAME = /^(?:Class )?L?([a-z]\w{0,60}(?:[./,][\w$]{1,200}){1,20})(?:;| not found| from \[.*)?$/;
const CAST = /^(?:class )?([\w$.]{1,300}) cannot be cast to (?:class )?([\w$.]{1,300})/;
/** A class file's version number is the Java version plus this offset. */
const CLASS_FILE_OFFSET = 44;

/** Launchers and consoles print only the name of a missing class, with its slashes, at the end of a line of their own. */
const BARE_NAME = /[:.] ((?:org|com|io|scala)(?:\/[a-z_]\w{0,60}){1,12}\/[A-Z][\w$]{1,200})$/;

/** The cause as the JVM worded it. Spark puts a repeated task failure's message in brackets. */
function asThrown(cause: Thrown): Thrown {
  const bareName = cause.class ? undefined : BARE_NAME.exec(cause.message)?.[1];
  if (bareName) return { ...cause, class: "NoClassDefFoundError", message: bareName };
  return { ...cause, message: cause.message.replace(/^\((.{1,2000})\)(?: \[duplicate \d{1,9}\])?$/, "$1") };
}

export function explainLinkage(trace: Trace, classPath: ClassPath): Explanation | null {
  const cause = asThrown(trace.cause);
  const found =
    explainMissingClassOrMember(cause, classPath) ??
    explainBadCast(cause, classPath) ??
    explainJavaVersion(cause) ??
    explainOtherMismatch(cause, classPath);
  return found && { kind: "linkage", ...found };
}

function explainMissingClassOrMember({ class: name, message, frames }: Thrown, classPath: ClassPath): Linkage | null {
  const exception = simpleName(name);
  const member = MISSING_MEMBER.test(exception) && parseMember(message);
  if (member) return explainMissingMember(member, frames[0], classPath);
  if (!MISSING_CLASS.test(exception)) return null;
  const uninitialized = /^Could not initialize class ([\w$.]{1,300})/.exec(message)?.[1];
  if (uninitialized) {
    return {
      summary: `\`${uninitialized}\` failed to initialize earlier in the same JVM, and this error only repeats that.`,
      notes: [],
      steps: [],
      wanted: {
        text: "the first failure",
        how: "Search the log of the same executor or driver for the first `ExceptionInInitializerError` or `NoSuchMethodError`.",
      },
    };
  }
  const missing = CLASS_NAME.exec(message.split("\n", 1).join().trim())?.[1];
  return missing ? { ...explainMissingClass(missing.replace(/[/,]/g, "."), classPath), wanted: null } : null;
}

function explainBadCast({ message }: Thrown, classPath: ClassPath): Linkage | null {
  const [, from, to = ""] = CAST.exec(message) ?? [];
  if (!from) return null;
  const library = (name: string): string => name.replace(SHADED, "").split(".", 3).join(".");
  const isHalfShaded = SHADED.test(from) !== SHADED.test(to) && library(from) === library(to);
  if (from !== to && !isHalfShaded) return null;
  const summary = isHalfShaded
    ? `A bundle's renamed copy of \`${library(from)}\` meets the plain one, so two kinds of Hudi jar are mixed.`
    : `\`${from}\` is loaded twice, from two jars or by two class loaders.`;
  return { summary, notes: classPathNotes(classPath), steps: [{ do: ONE_BUNDLE }], wanted: null };
}

function explainJavaVersion({ message }: Thrown): Linkage | null {
  const [, built, running] = /class file version (\d\d)\.\d\).{0,100} versions up to (\d\d)/.exec(message) ?? [];
  if (!built) return null;
  const [needed, actual] = [built, running].map((version) => Number(version) - CLASS_FILE_OFFSET);
  return {
    summary: `A jar was built for Java ${needed}, and the job runs Java ${actual}.`,
    notes: [],
    steps: [
      {
        do: `Run the driver and the executors on Java ${needed} or later, or use a build of that jar for Java ${actual}.`,
      },
    ],
    wanted: null,
  };
}

/**
 * Explains the remaining linkage errors. Their message does not name both a class and a member, so we can only say that
 * the caller and a library do not match.
 */
function explainOtherMismatch(
  { class: name, message, frames: [caller] }: Thrown,
  classPath: ClassPath,
): Linkage | null {
  if (!OTHER_LINKAGE.test(simpleName(name))) return null;
  const named = /\b(?:org|com|io|scala)[./][\w$./]{1,300}?[./][A-Z][\w$]{0,200}/
    .exec(message)?.[0]
    .replaceAll("/", ".");
  const subject = named ?? caller?.class;
  // Most of the constants that Hudi's code reads from another class are Hudi's own settings.
  if (caller && isHudiFrame(caller) && name.endsWith("NoSuchFieldError") && /^[A-Z][A-Z\d_]{1,200}$/.test(message)) {
    return {
      summary: `Hudi's \`${simpleName(caller.class)}\` reads the constant \`${message}\` from a class that is loaded in a version without it.`,
      notes: [
        "Most often the jars of two Hudi releases are mixed. If not, the bundle was built for another release of the engine.",
        ...classPathNotes(classPath),
      ],
      steps: [{ do: ONE_BUNDLE }],
      wanted: null,
    };
  }
  return {
    summary: `${subject ? `\`${subject}\`` : "A class"} was compiled against another version of a library than the job runs.`,
    notes: classPathNotes(classPath),
    steps: [{ do: `Use the Hudi bundle whose name has your engine's release and Scala version. ${ONE_BUNDLE}` }],
    wanted: subject && !classPath.isWhole ? loadedFrom(subject) : null,
  };
}
