import { existsSync, fstatSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { constants, gunzipSync } from "node:zlib";
import { InputError } from "../../core/errors.js";
import { KIB } from "../../core/units.js";
import { readRange } from "../../io/read-ahead.js";
import { BUNDLE_FORMAT, MANIFEST } from "../../readers/bundle/parts.js";

const INTERRUPTED = 130;
const STDIN = 0;
const WRITABLE = 0o222;
/**
 * How much of an existing file is read to recognise it. It is this large because a page's styles come before its
 * heading, and a script's data before its code.
 */
const START_LENGTH = 512 * KIB;
/** In a zip, the first file's name follows this many bytes. In a tar it comes first. */
const ZIP_HEADER = 30;

const opensWithManifest = (bytes: Buffer): boolean =>
  bytes.toString().startsWith(MANIFEST) && bytes.includes(`"format": "${BUNDLE_FORMAT}"`);

/** Recognises each kind of output from its start. These tests also hold for the outputs of every earlier release. */
const IS_OWN = {
  page: (start: Buffer) => /^<!doctype html>/.test(start.toString()) && start.includes('class="product">hudi-rca '),
  script: (start: Buffer) => start.toString().startsWith("# ") && start.includes('mkdtemp(prefix="hudi-repro-")'),
  bundle(start: Buffer): boolean {
    const first = start.subarray(0, 4 * KIB);
    if (first.toString("latin1", 0, 2) === "PK") return opensWithManifest(first.subarray(ZIP_HEADER));
    try {
      return opensWithManifest(first) || opensWithManifest(gunzipSync(first, { finishFlush: constants.Z_SYNC_FLUSH }));
    } catch {
      return false;
    }
  },
};

export interface OutputFile {
  path: string;
  kind: keyof typeof IS_OWN;
  /** What the command reads, as it was typed. */
  inputs: string[];
  /** Whether the earlier output at this path has since been changed, which makes it the user's work. */
  wasChanged?: (path: string) => boolean;
}

/**
 * The only place where the program writes a file. It is written whole or not at all, and never inside a table. It
 * replaces nothing but an empty file or an earlier output of the same kind.
 */
export function writeOutput(output: OutputFile, content: string | Uint8Array): void {
  const target = checkOutput(output);
  const partial = `${target}.${process.pid}.partial`;
  // With a handler set, Ctrl-C waits for these synchronous calls, and so cannot leave the partial file behind.
  process.once("SIGINT", () => process.exit(INTERRUPTED));
  try {
    writeFileSync(partial, content, { flag: "wx" });
    renameSync(partial, target);
  } catch (error) {
    rmSync(partial, { force: true });
    throw new InputError(`cannot write ${output.path}: ${(error as NodeJS.ErrnoException).code}`);
  }
}

/** Gives the real path of an output, or refuses it. Call it before long work, so that a refusal comes at once. */
export function checkOutput({ path, kind, inputs, wasChanged }: OutputFile): string {
  if (/^[a-z][a-z\d]+:\/\//i.test(path)) throw new InputError(`${path}: output goes to a local file only.`);
  // Every test is made on the one path that is then written. As typed, `driver.log/` and `absent/../driver.log` do not exist.
  const absolute = resolve(path);
  if (!existsSync(dirname(absolute))) throw new InputError(`cannot write ${path}: its folder does not exist.`);
  const exists = existsSync(absolute);
  const target = exists ? realpathSync(absolute) : join(realpathSync(dirname(absolute)), basename(absolute));
  if (exists && !statSync(target).isFile()) throw new InputError(`${path} is not a regular file. Name another.`);

  const holders = foldersAbove(target);
  const table = holders.find((folder) => basename(folder) === ".hoodie" || existsSync(join(folder, ".hoodie")));
  if (table) throw new InputError(`${path} is inside the table at ${table}. Write it somewhere else.`);

  if (!exists) return target;

  const read = inputs.flatMap((input) => onDisk(localPath(input)) ?? []);
  if (read.some((input) => input === target || holders.includes(input)) || (inputs.includes("-") && isStdin(target))) {
    throw new InputError(`${path} is one of the inputs. Name another file.`);
  }
  // A rename would replace the file whatever its mode.
  if ((statSync(target).mode & WRITABLE) === 0)
    throw new InputError(`${path} is read-only, so it was left as it is. Name a new file.`);
  const start = readStart(target, path);
  if (start.length > 0 && !IS_OWN[kind](start)) {
    throw new InputError(
      `${path} exists and is not a ${kind} that hudi-rca wrote, so it was left as it is. Name a new file for the ${kind}.`,
    );
  }
  if (start.length > 0 && (kind === "page" ? !endsAsPage(target) : wasChanged?.(target)))
    throw new InputError(`${path} was changed after hudi-rca wrote it, so it was left as it is. Name a new file.`);
  return target;
}

function endsAsPage(path: string): boolean {
  const { size } = statSync(path);
  return /<\/html>\s*$/.test(readRange(path, { start: Math.max(0, size - KIB), end: size }).toString());
}

/** The real path of an input, or of the archive that holds it. */
function onDisk(input: string): string | null {
  if (existsSync(input)) return realpathSync(input);
  const holder = foldersAbove(resolve(input)).find((path) => existsSync(path));
  return holder && statSync(holder).isFile() ? realpathSync(holder) : null;
}

function localPath(input: string): string {
  try {
    return input.startsWith("file:") ? fileURLToPath(input) : input;
  } catch {
    return input;
  }
}

function isStdin(path: string): boolean {
  const [file, stdin] = [statSync(path), fstatSync(STDIN)];
  return file.dev === stdin.dev && file.ino === stdin.ino;
}

function readStart(target: string, path: string): Buffer {
  try {
    return readRange(target, { start: 0, end: START_LENGTH });
  } catch (error) {
    throw new InputError(
      `cannot write ${path}: it exists and cannot be read (${(error as NodeJS.ErrnoException).code}).`,
    );
  }
}

function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}
