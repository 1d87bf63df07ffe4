import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findMissedFilter, selectPartitions } from "../../../src/derive/scans/partitions.ts";
import { parseCondition, parseFilterList } from "../../../src/derive/scans/predicates.ts";

const isColumn = (name) => ["a", "b", "at", "dt", "year", "month"].includes(name);
const parsed = (condition) => parseCondition(condition, isColumn);
const brief = ({ columns, test, functions, values }) => [...functions, ...columns, test, ...values].join("|");

describe("a filter as Spark prints it", () => {
  test.each([
    ["((isnotnull(a#1) AND (a#1 >= 5)) AND (b#2L < 7))", ["a|not-null", "a|>=|5", "b|<|7"]],
    ["(5 < a#1)", ["a|>|5"]],
    ["a#1 IN (x,y)", ["a|=|x|y"]],
    ["(((a#1 = 1) OR (a#1 = 2)) OR (a#1 = 3))", ["a|=|1|2|3"]],
    ["((a#1 = 1) OR (b#2 = 2))", ["a|b|other"]],
    ["NOT (a#1 = 1)", ["a|other"]],
    ["NOT a#1 IN (1,2)", ["a|other"]],
    ["(a#1 = b#2)", ["a|b|other"]],
    ["(a#1 = order#12)", ["a|=|order#12"]],
    ["(cast(at#1 as date) = 2026-12-05)", ["cast|at|=|2026-12-05"]],
    ["(date_format(at#1, yyyy-MM-dd, Some(UTC)) = 2026-12-05)", ["date_format|at|=|2026-12-05"]],
    ["((a#1 % 60) = 7)", ["expression|a|=|7"]],
    ["(a#1 = Subquery subquery#9, [id=#40])", ["a|other"]],
  ])("%s", (condition, expected) => expect(parsed(condition).map(brief)).toEqual(expected));

  test("the values of INSET stay with it in a list of filters", () => {
    expect(parseFilterList("[a#1 INSET 1, 2, 3, isnotnull(b#2)]", isColumn).map(brief)).toEqual([
      "a|=|1|2|3",
      "b|not-null",
    ]);
  });

  test("a literal with brackets or operators in it never yields a column that the scan lacks", () => {
    const literal = fc
      .array(fc.constantFrom("(", ")", " AND ", " OR ", " = ", ", ", "x#1", "y"))
      .map((parts) => parts.join(""));
    const columnsOf = (text) => parsed(`((a#1 = ${text}) AND (b#2 > 1))`).flatMap(({ columns }) => columns);
    fc.assert(
      fc.property(literal, (text) => columnsOf(text).every(isColumn)),
      { seed: 1 },
    );
  });
});

const partitionsOf = (fields, ...paths) =>
  paths.map((path) => ({ values: new Map(fields.map((field, at) => [field, path.split(" ")[at]])), slices: [{}, {}] }));

describe("the partition filter to add", () => {
  const DAYS = partitionsOf(["dt"], "2026/12/04", "2026/12/05", "2026/12/06", "2026/12/07");
  test.each([
    ["(cast(at#1 as date) = 2026-12-05)", "dt = '2026/12/05'"],
    ["(at#1 > 2026-12-06 10:00:00)", "dt >= '2026/12/06'"],
    ["(at#1 < 2026-12-05 10:00:00)", "dt <= '2026/12/05'"],
    ["((at#1 >= 2026-12-05 08:00:00) AND (at#1 < 2026-12-06 08:00:00))", "dt BETWEEN '2026/12/05' AND '2026/12/06'"],
    ["cast(at#1 as date) IN (2026-12-04,2026-12-07)", "dt IN ('2026/12/04', '2026/12/07')"],
    ["StartsWith(cast(at#1 as string), 2026-12-05)", "dt = '2026/12/05'"],
    ["(date_add(at#1, 3) = 2026-12-05)", undefined],
    ["(at#1 > 1796428800)", undefined],
  ])("for %s", (condition, sql) => expect(findMissedFilter(parsed(condition), ["dt"], DAYS).proposal?.sql).toBe(sql));

  test("names each of several partition columns", () => {
    const months = partitionsOf(["year", "month"], "2025 2", "2026 2", "2026 12");
    expect(findMissedFilter(parsed("(cast(at#1 as date) = 2026-02-05)"), ["year", "month"], months).proposal).toEqual({
      sql: "year = '2026' AND month = '2'",
      files: 2,
      partitions: 1,
    });
  });

  test("is none where the query has one, or where filter or partitions are no dates", () => {
    expect(findMissedFilter(parsed("((dt#2 > 2026) AND (at#1 > 2026-12-06))"), ["dt"], DAYS)).toBeNull();
    expect(findMissedFilter(parsed("(hour(at#1, Some(UTC)) = 3)"), ["dt"], DAYS)).toBeNull();
    expect(findMissedFilter(parsed("(a#1 = 7)"), ["dt"], DAYS)).toBeNull();
    expect(findMissedFilter(parsed("(at#1 > 2026-12-06)"), ["b"], partitionsOf(["b"], "eu", "us"))).toBeNull();
  });
});

test("partitions are selected by number where their values are numbers, and not at all through a function", () => {
  const partitions = partitionsOf(["a"], "2", "9", "10");
  expect(selectPartitions(partitions, parsed("(a#1 >= 9)"))).toEqual(partitions.slice(1));
  expect(selectPartitions(partitions, parsed("((a#1 % 2) = 0)"))).toBeNull();
});
