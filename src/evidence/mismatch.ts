// Warns of inputs that seem to belong to different tables or runs. Two inputs are compared only if both name theirs.
import { present } from "../core/collections.js";
import { series } from "../core/format.js";
import type { Setting } from "../core/setting.js";
import type { Evidence } from "./evidence.js";

/** What one input calls its table or run. A job can write several tables. */
interface Claim {
  source: string;
  names: string[];
}

export function mismatchWarnings(evidence: Evidence): string[] {
  const tables = disagreement(tableNames(evidence)) ?? disagreement(tableFolders(evidence));
  const runs = disagreement(applications(evidence));
  return [
    tables && `The inputs seem to belong to different tables: ${tables}.`,
    runs && `The inputs seem to belong to different runs: ${runs}.`,
  ].filter(present);
}

function disagreement(all: Claim[]): string | null {
  const claims = all.filter(({ names }) => names.length > 0);
  const [widest] = claims.toSorted((a, b) => b.names.length - a.names.length);
  const other = claims.find(({ names }) => !names.some((name) => widest?.names.includes(name)));
  if (!widest || !other) return null;
  return [widest, other].map(({ source, names }) => `${source} has ${series(names, 3)}`).join(", but ");
}

const claim = (source: string, ...names: (string | null | undefined)[]): Claim => ({
  source,
  names: names.filter(present),
});

/**
 * Joins claims into one. A user may give several tables on purpose, so they are compared with the other inputs as one
 * set, and not with each other.
 */
function together(claims: Claim[]): Claim {
  const sources = claims.map(({ source }) => source);
  return { source: series(sources, 3), names: claims.flatMap(({ names }) => names) };
}

const namesTable = ({ key, value }: Setting): boolean => key === "hoodie.table.name" && /^\w+$/.test(value);

function tableNames({ configs, tables }: Evidence): Claim[] {
  return [
    together(tables.map(({ source, table }) => claim(source, table.properties.name))),
    ...configs.map(({ source, settings }) => claim(source, ...settings.filter(namesTable).map(({ value }) => value))),
  ];
}

/** Only the last part of a path is compared, since tables are copied and mounted. A copy may be renamed too. */
function tableFolders({ logs, healthReports, layoutReports, tables }: Evidence): Claim[] {
  const folder = (path: string | null | undefined) => path?.split("/").findLast(present);
  return [
    together(tables.map(({ source, table }) => claim(source, table.properties.name, folder(table.root?.location)))),
    ...logs.map(({ source, tablePaths }) => claim(source, ...tablePaths.map(folder))),
    together([...healthReports, ...layoutReports].map(({ source, basePath }) => claim(source, folder(basePath)))),
  ];
}

function applications({ logs, runs }: Evidence): Claim[] {
  return [
    ...runs.map(({ source, run }) => claim(source, run.application.id)),
    ...logs.map(({ source, applicationId }) => claim(source, applicationId)),
  ];
}
