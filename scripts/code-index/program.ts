// The classes of one or more jars, with look-ups that follow inheritance.
import { readFileSync } from "node:fs";
import { inflateRawSync } from "node:zlib";
import { fromBufferPromise } from "yauzl";
import { type ClassFile, type Member, type MemberRef, parseClass } from "./class-file.js";
import { type MethodBody, readBody } from "./expressions.js";

export interface Jar {
  /** The name of every entry, in the jar's order. */
  entries: string[];
  classes: ClassFile[];
}

/** Parses only the classes that `wanted` accepts, since a bundle holds over 20,000. */
export async function readJar(path: string, wanted: (className: string) => boolean): Promise<Jar> {
  const bytes = readFileSync(path);
  const zip = await fromBufferPromise(bytes);
  const jar: Jar = { entries: [], classes: [] };
  for await (const entry of zip.eachEntry()) {
    jar.entries.push(entry.fileName);
    if (!entry.fileName.endsWith(".class") || !wanted(entry.fileName.slice(0, -".class".length))) continue;
    const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    const stored = bytes.subarray(fileDataStart, fileDataStart + entry.compressedSize);
    jar.classes.push(parseClass(entry.compressionMethod === 0 ? stored : inflateRawSync(stored)));
  }
  return jar;
}

export class Program {
  readonly classes: Map<string, ClassFile>;
  readonly #bodies = new Map<Member, MethodBody>();
  readonly #ancestors = new Map<string, string[]>();

  constructor(classes: ClassFile[]) {
    this.classes = new Map(classes.map((file) => [file.name, file]));
  }

  /** The class itself, then all that it extends or implements, as far as these jars tell. */
  ancestors(name: string): string[] {
    let found = this.#ancestors.get(name);
    if (!found) {
      const { parent, interfaces = [] } = this.classes.get(name) ?? {};
      const direct = parent ? [parent, ...interfaces] : interfaces;
      found = [...new Set([name, ...direct.flatMap((ancestor) => this.ancestors(ancestor))])];
      this.#ancestors.set(name, found);
    }
    return found;
  }

  isA(name: string, ancestor: string): boolean {
    return this.ancestors(name).includes(ancestor);
  }

  field(owner: string, name: string): Member | undefined {
    return this.#find(owner, ({ fields }) => fields.find((field) => field.name === name));
  }

  method({ owner, name, type }: MemberRef): Member | undefined {
    const isInherited = !name.startsWith("<");
    return this.#find(owner, (file) =>
      isInherited || file.name === owner
        ? file.methods.find((one) => one.name === name && one.type === type)
        : undefined,
    );
  }

  #find(owner: string, pick: (file: ClassFile) => Member | undefined): Member | undefined {
    for (const name of this.ancestors(owner)) {
      const file = this.classes.get(name);
      const member = file && pick(file);
      if (member) return member;
    }
    return undefined;
  }

  body(ref: MemberRef): MethodBody | undefined {
    const method = this.method(ref);
    const file = method && this.classes.get(method.owner);
    if (!file || !method.code) return undefined;
    if (!this.#bodies.has(method)) this.#bodies.set(method, readBody(file, method));
    return this.#bodies.get(method);
  }
}
