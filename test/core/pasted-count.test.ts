import { expect, test } from "vitest";
import { BATCH_MEASURES, readBatchResult } from "../../src/derive/ledger/batch-result.js";

const resultWith = (cell) => readBatchResult(BATCH_MEASURES.map((name, at) => `${name};${at ? 0 : cell}`).join("\n"));

test.each([
  "1204500",
  "1,204,500",
  "1.204.500",
  "1 204 500",
  "1\u202f204\u202f500",
  "1'204'500",
  "1204500.0",
  "1204500,00",
])("a pasted count is read whole from %s", (cell) => expect(resultWith(cell)).toMatchObject({ batch_rows: 1_204_500 }));

test.each(["1.2045E+06", "1,2E+06", "1e6", "1.25"])("no part of %s is taken for a count", (cell) =>
  expect(resultWith(cell)).toEqual({ lacks: ["batch_rows"] }),
);
