// Which partitions a query's filters select, and which they would select if it also filtered by the partitions' dates.
import { compareText, sum, unique } from "../../core/collections.js";
import type { LivePartition, MissedPartitionFilter } from "./model.js";
import { isComparison, isDate, isRedacted, type Predicate, REDACTED_DATE } from "./predicates.js";

/** A filter with more values than this is too long for anybody to paste, so it is not suggested. */
const MOST_VALUES = 8;

export const countFiles = (partitions: LivePartition[]): number => sum(partitions, ({ slices }) => slices.length);

function holds({ test, values }: Predicate, compareTo: (value: string) => number): boolean {
  return values.some((value) => {
    const order = compareTo(value);
    return order === 0 ? test.includes("=") : test.includes(order < 0 ? "<" : ">");
  });
}

/** `filters` are those on partition columns alone. Returns `null` when one of them cannot be evaluated here. */
export function selectPartitions(partitions: LivePartition[], filters: Predicate[]): LivePartition[] | null {
  const isPlain = (filter: Predicate): boolean =>
    isComparison(filter) && filter.functions.length === 0 && (filter.test === "=" || !filter.values.some(isRedacted));
  if (!filters.every(isPlain)) return null;
  const selected = partitions.filter(({ values }) =>
    filters.every((filter) => {
      const own = values.get(filter.columns[0] ?? "");
      const compareTo = (value: string): number => {
        const plain = value.replace(REDACTED_DATE, "");
        const difference = Number(own) - Number(plain);
        return Number.isNaN(difference) ? compareText(own ?? "", plain) : difference;
      };
      return own !== undefined && holds(filter, compareTo);
    }),
  );
  // Folders may spell a value otherwise than the column does, so that nothing seems to match.
  return selected.length > 0 ? selected : null;
}

const TIME_WORD = /(?:^|_)(?:ts|dt|ds|at|day|hour|week|month|year|ymd|date|time)(?:_|$)|timestamp|datetime/i;
const hasTimeName = (column: string): boolean => TIME_WORD.test(column.replace(/(?<=[a-z])(?=[A-Z])/g, "_"));
/** `20261205`, or a time since 1970 in seconds, milliseconds or microseconds. */
const NUMERIC_TIME = /^(?:(?:19|20)\d\d[01]\d[0-3]\d|[12]\d{9}(?:\d{3}){0,2})$/;

/** Whether it selects a stretch of the calendar. A filter such as `hour(at) = 3` or `response_time > 500` does not. */
export const isTimeFilter = ({ columns, functions, values }: Predicate): boolean =>
  values.some(isDate) ||
  functions[0] === "year" ||
  (hasTimeName(String(columns)) && values.some((value) => NUMERIC_TIME.test(value)));

/** `partitions` are those that the query read, or `null` without the table. */
export function findMissedFilter(
  predicates: Predicate[],
  partitionColumns: string[],
  partitions: LivePartition[] | null,
): MissedPartitionFilter | null {
  const looksDated = (column: string): boolean =>
    hasTimeName(column) ||
    /^(?:19|20)\d\d[-/]?[01]\d(?:[-/]?[0-3]\d)?$/.test(partitions?.[0]?.values.get(column) ?? "");
  const dated = partitionColumns.filter(looksDated);
  if (dated.length === 0 || predicates.some(({ columns }) => columns.some((name) => dated.includes(name)))) return null;
  const comparisons = predicates.filter(isComparison);
  const [column] = comparisons.find(isTimeFilter)?.columns ?? [];
  if (column === undefined) return null;
  const onColumn = comparisons.filter(({ columns }) => columns[0] === column);
  return { column, partitionColumns: dated, proposal: partitions && proposeFilter(onColumn, dated, partitions) };
}

/** `2026-12-05`, `2026/12/5` and `20261205` all give `20261205`. */
const dateDigits = (text: string): string => (text.match(/\d+/g) ?? []).map((part) => part.padStart(2, "0")).join("");

/** Functions after which a time still means the same day. */
const KEEPS_DATE = /^(?:cast|date_format|to_date|date_trunc|trunc|substr|substring|from_unixtime|startswith)$/;

function proposeFilter(
  filters: Predicate[],
  dated: string[],
  partitions: LivePartition[],
): MissedPartitionFilter["proposal"] {
  const isUsable = ({ values, functions }: Predicate): boolean =>
    values.every((value) => isDate(value) && !isRedacted(value)) && functions.every((name) => KEEPS_DATE.test(name));
  if (!filters.every(isUsable)) return null;
  const matching = partitions.filter(({ values }) => {
    const own = dateDigits(dated.map((column) => values.get(column) ?? "").join("-"));
    const compareTo = (value: string): number => {
      const digits = dateDigits(value);
      return compareText(own.slice(0, digits.length), digits.slice(0, own.length));
    };
    // The partition in which a bound falls has rows on both sides of it.
    const reaches = (filter: Predicate): boolean =>
      holds(filter, compareTo) || filter.values.some((value) => compareTo(value) === 0);
    return /^(?:19|20)\d\d/.test(own) && filters.every(reaches);
  });
  const conditions = dated.map((column) => {
    const values = unique(matching.map(({ values }) => values.get(column) ?? "")).sort(compareText);
    return conditionOn(column, values, dated.length === 1 ? filters : null);
  });
  if (matching.length === 0 || conditions.includes(null)) return null;
  return { sql: conditions.join(" AND "), files: countFiles(matching), partitions: matching.length };
}

/** Given the query's `filters`, a range that is open at one end stays open, so that it takes in later partitions too. */
function conditionOn(column: string, values: string[], filters: Predicate[] | null): string | null {
  // A value is pasted into SQL, so it may hold nothing but a date.
  if (!values.every((value) => /^[\d/ :-]+$/.test(value))) return null;
  const [first, last] = [`'${values[0]}'`, `'${values.at(-1)}'`];
  if (filters?.every(({ test }) => test.startsWith(">"))) return `${column} >= ${first}`;
  if (filters?.every(({ test }) => test.startsWith("<"))) return `${column} <= ${last}`;
  if (values.length === 1) return `${column} = ${first}`;
  if (filters?.every(({ test }) => test !== "=")) return `${column} BETWEEN ${first} AND ${last}`;
  return values.length > MOST_VALUES ? null : `${column} IN ('${values.join("', '")}')`;
}
