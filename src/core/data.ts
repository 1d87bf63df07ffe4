// Finds and reads the files that the build puts in `dist/`.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const builtFolder = lazy(() => dirname(createRequire(import.meta.url).resolve("#dist/index.js")));

/** The path of a file that the build put in `dist/`, such as a worker's entry point. */
export function builtFile(name: string): string {
  return join(builtFolder(), name);
}

/** Reads data that a script in `scripts/data/` validated and compiled at build time. */
export function readData<T>(name: string): T {
  return JSON.parse(readFileSync(builtFile(`data/${name}.json`), "utf8"));
}

export function productVersion(): string {
  return JSON.parse(readFileSync(builtFile("../package.json"), "utf8")).version;
}

/** Defers a computation to its first use, and keeps the result. */
export function lazy<T>(compute: () => T): () => T {
  let kept: { value: T } | undefined;
  return () => {
    kept ??= { value: compute() };
    return kept.value;
  };
}
