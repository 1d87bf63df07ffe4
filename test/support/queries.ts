import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { unpackedOnce } from "./recordings.ts";

/** An application that `fixtures/lab/reads` recorded: `before` or `after` the changes, or with all `kinds` of query. */
export function recordedQueries(release, name) {
  const all = unpackedOnce(fileURLToPath(new URL(`../../fixtures/samples/reads/${release}.tar.br`, import.meta.url)));
  const folder = join(all, name);
  const lake = existsSync(join(folder, "lake")) ? join(folder, "lake") : join(all, "before", "lake");
  return {
    eventLog: join(
      folder,
      readdirSync(folder).find((file) => file.startsWith("local-")),
    ),
    tables: readdirSync(lake).map((table) => join(lake, table)),
    table: (table) => join(lake, table),
  };
}
