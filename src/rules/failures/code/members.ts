// Reads the name of a missing method or field, as the JVM words it, and finds it in the index.
import type { LibraryClass, LibraryMember } from "../../../catalog/code/model.js";

export interface MissingMember {
  /** In full, with dots. */
  owner: string;
  name: string;
  /** The full name of each parameter's type, then that of the result. `null` for a field. */
  types: string[] | null;
}

const PRIMITIVES: Record<string, string> = {
  V: "void",
  Z: "boolean",
  B: "byte",
  C: "char",
  S: "short",
  I: "int",
  J: "long",
  F: "float",
  D: "double",
};
/** Up to Java 11: `a.B.method(Ljava/lang/String;I)V`. */
const WITH_DESCRIPTOR = /([\w$./]{1,300})\.([\w$<>]{1,200})(\([\w$/;[]{0,3000}\)[\w$/;[]{1,300})/;
/** Later: `'void a.B.method(java.lang.String, int)'`. */
const IN_WORDS = /([\w$.[\]]{1,300}) ([\w$.]{1,300})\.([\w$<>]{1,200})\(([\w$.[\], ]{0,3000})\)/;
/** From Java 21: `Class a.B does not have member field 'int name'`. */
const FIELD = /Class ([\w$.]{1,300}) does not have member field '\S{1,300} ([\w$]{1,200})'/;

function typesIn(descriptor: string): string[] {
  return [...descriptor.matchAll(/(\[{0,9})(?:L([^;]{1,300});?|([A-Z]))/g)].map(
    ([, dimensions = "", name, code = ""]) =>
      (name?.replaceAll("/", ".") ?? PRIMITIVES[code]) + "[]".repeat(dimensions.length),
  );
}

export function parseMember(message: string): MissingMember | null {
  const [, fieldOwner, field = ""] = FIELD.exec(message) ?? [];
  if (fieldOwner) return { owner: fieldOwner, name: field, types: null };
  const [, result = "", wordedOwner, method = "", parameters = ""] = IN_WORDS.exec(message) ?? [];
  const [, owner, name = "", descriptor = ""] = WITH_DESCRIPTOR.exec(message) ?? [];
  if (owner) return { owner: owner.replaceAll("/", "."), name, types: typesIn(descriptor) };
  return wordedOwner
    ? { owner: wordedOwner, name: method, types: [...parameters.split(", ").filter(Boolean), result] }
    : null;
}

export function findMember({ members }: LibraryClass, { name, types }: MissingMember): LibraryMember | undefined {
  const isIt = (key: string): boolean =>
    types ? key.startsWith(`${name}(`) && typesIn(key.slice(name.length)).join() === types.join() : key === name;
  return Object.entries(members).find(([key]) => isIt(key))?.[1];
}

/** `DateFormatter.apply(ZoneId)`. A long list of parameters is only counted. */
export function memberText({ owner, name, types }: MissingMember): string {
  const short = (type: string): string => type.slice(type.lastIndexOf(".") + 1).replace(/\$$/, "");
  const parameters = types?.slice(0, -1).map(short) ?? [];
  const list = parameters.length > 3 ? `${parameters.length} arguments` : parameters.join(", ");
  return name === "<init>" ? `new ${short(owner)}(${list})` : `${short(owner)}.${name}${types ? `(${list})` : ""}`;
}
