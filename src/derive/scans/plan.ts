// What the texts of a scan say: the table, the kind of query, the reader's options and the filters.
import { unique } from "../../core/collections.js";
import { lastPathPart } from "../../core/json.js";
import type { ScanNode } from "../../readers/spark/logged-scan.js";
import type { QueryKind } from "./model.js";
import { columnsIn, type Predicate, parseCondition, parseFilterList, splitOutsideBrackets } from "./predicates.js";

export interface ScanPlan {
  /** The class of Hudi's that the plan names: a file index, or before 1.0 a relation. */
  reader: string;
  isRelation: boolean;
  /** The name in the catalog, for a query that went through one. */
  catalogName: string | null;
  path: string | null;
  /** Hudi's options. Only the scan of a relation shows them. */
  options: Map<string, string>;
  /** The columns that the scan gives to the query. */
  columns: string[];
  /** `null` for a relation, which does not show them. */
  partitionColumns: string[] | null;
  /** The conditions that Spark tested on the values of partitions, before it read anything. */
  partitionFilters: Predicate[];
  dataFilters: Predicate[];
}

export function parseScan({ name, summary, metadata, condition }: ScanNode): ScanPlan {
  const { Location: location, ReadSchema: schema = "", PartitionFilters = "[]", DataFilters = "[]" } = metadata;
  const outputList = /\[([^\]]*)\]/.exec(location === undefined ? summary.slice(name.length) : summary)?.[1] ?? "";
  const stored = splitOutsideBrackets(schema.slice("struct<".length, -1), ",", "<>()").map((field) =>
    field.slice(0, field.indexOf(":")),
  );
  // Spark prints only the first 25 columns. It tests each column of a comparison for null, which names the others.
  const tested = /more fields/.test(outputList) ? `${PartitionFilters} ${condition}`.match(/isnotnull\([^()]*\)/g) : [];
  const columns = unique([...columnsIn(`${outputList} ${tested?.join(" ") ?? ""}`), ...stored.filter(Boolean)]);
  const known = new Set(columns);
  const isColumn = (column: string): boolean => known.has(column);
  const catalogName = /(?:^Scan \S+|\)) (?:`?\w+`?\.){1,2}`?(\w+)`?$/.exec(name)?.[1] ?? null;
  if (location === undefined) {
    return {
      reader: /\w{1,60}Relation/.exec(name)?.[0] ?? "",
      isRelation: true,
      catalogName,
      path: (/basePath='([^']+)'/.exec(name) ?? /[( ]path -> ([^,)]+)/.exec(name))?.[1] ?? null,
      options: new Map(Array.from(name.matchAll(OPTION), ([, key = "", value = ""]) => [key, value])),
      columns,
      partitionColumns: null,
      partitionFilters: [],
      dataFilters: condition === null ? [] : parseCondition(condition, isColumn),
    };
  }
  return {
    reader: /^\w+/.exec(location)?.[0] ?? "",
    isRelation: false,
    catalogName,
    path: /\[([^\],]+)/.exec(location)?.[1] ?? null,
    options: new Map(),
    columns,
    // Spark takes the values of partition columns from the folders, so they are all that it gives and does not read.
    partitionColumns: columns.filter((column) => !stored.includes(column)),
    partitionFilters: parseFilterList(PartitionFilters, isColumn),
    dataFilters: parseFilterList(DataFilters, isColumn),
  };
}

const OPTION = /[( ](hoodie\.[\w.]{1,200}|as\.of\.instant) -> ([^,)]*)/g;

export const folderName = ({ path }: ScanPlan): string | null => (path ? lastPathPart(path.replace(/\/+$/, "")) : null);

/** A scan of files shows no options, so a time travel or a read-optimized query is a `snapshot` here. */
export function kindInPlan({ reader, options }: ScanPlan): QueryKind {
  if (/Incremental|CDC/.test(reader)) return "incremental";
  if (options.has("as.of.instant")) return "time-travel";
  return options.get("hoodie.datasource.query.type") === "read_optimized" ? "read-optimized" : "snapshot";
}

/** Hudi finds the files to skip with queries of its own, over a table of `COLUMN_minValue` and `COLUMN_maxValue`. */
export const statisticsInPlan = (plan: string): string[] =>
  plan.includes("_minValue#") ? columnsIn(plan).flatMap((name) => /^(.+)_minValue$/.exec(name)?.[1] ?? []) : [];

/** Whether that table had no rows, because no file has statistics of the columns. */
export const findsNoStatistics = (plan: string): boolean => /<empty>, \[fileName#\d+, valueCount#/.test(plan);
