import { existsSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../core/errors.js";

const INTERRUPTED = 130;

/** The only place where the program writes a file: whole or not at all, never over an input, never inside a table. */
export function writeOutput(path: string, content: string | Uint8Array, inputs: string[]): void {
  const target = checkOutput(path, inputs);
  const partial = `${target}.${process.pid}.partial`;
  // With a handler set, Ctrl-C waits for these synchronous calls, and so cannot leave the partial file behind.
  process.once("SIGINT", () => process.exit(INTERRUPTED));
  try {
    writeFileSync(partial, content, { flag: "wx" });
    renameSync(partial, target);
  } catch (error) {
    rmSync(partial, { force: true });
    throw new InputError(`cannot write ${path}: ${(error as NodeJS.ErrnoException).code}`);
  }
}

/** Gives the real path of an output, or refuses it. Call it before long work, so that a refusal comes at once. */
export function checkOutput(path: string, inputs: string[]): string {
  if (/^[a-z][a-z\d]+:\/\//i.test(path)) throw new InputError(`${path}: output goes to a local file only.`);
  if (!existsSync(dirname(resolve(path)))) throw new InputError(`cannot write ${path}: its folder does not exist.`);
  const exists = existsSync(path);
  const target = exists ? realpathSync(path) : join(realpathSync(dirname(resolve(path))), basename(path));
  if (exists && !statSync(target).isFile()) throw new InputError(`${path} is not a regular file. Name another.`);

  const holders = foldersAbove(target);
  const table = holders.find((folder) => basename(folder) === ".hoodie" || existsSync(join(folder, ".hoodie")));
  if (table) throw new InputError(`${path} is inside the table at ${table}. Write it somewhere else.`);

  const read = inputs.filter((input) => existsSync(input)).map((input) => realpathSync(input));
  if (exists && read.some((input) => input === target || holders.includes(input))) {
    throw new InputError(`${path} is one of the inputs. Name another file.`);
  }
  return target;
}

function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}
