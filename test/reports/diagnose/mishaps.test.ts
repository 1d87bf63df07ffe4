// Tables that Hudi wrote: an overwrite that carried three late rows, ids that passed through a float, and versions as text.
import { join } from "node:path";
import { expect, test } from "vitest";
import { withoutPadding } from "../../../src/derive/keys/padding.js";
import { diagnose, tableDuplicates } from "../../../src/index.js";
import { keyAt, pageOfKeys } from "../../../src/readers/hudi/rows/key-page.js";
import { unpackedOnce } from "../../support/recordings.js";
import { ROW_SAMPLES } from "../../support/row-tables.js";

const tableOf = (name) => join(unpackedOnce(join(ROW_SAMPLES, "mishaps.tar.br")), name);

test("an overwrite that fills one partition and empties another gives the rows of the emptied one", async () => {
  const { lead } = await diagnose([tableOf("late-rows-overwrite-0.15.0")], { symptom: "missing-rows" });
  expect(lead.title).toContain("partition `2024-03-01`: it replaced 500 rows with 3 rows.");
});

test("keys that passed through a float are named, though no key repeats", async () => {
  const table = tableOf("float-keys-1.1.1");
  const alike = /40 keys are stored in two forms, such as with and without a final `.0`/;
  expect((await diagnose([table], { symptom: "duplicates" })).lead.title).toMatch(alike);
  expect(await tableDuplicates(table)).toMatchObject({
    keys: 140,
    lookalikeKeys: 40,
    answer: expect.stringMatching(alike),
  });
});

test("only padding is taken off a key", () => {
  const plain = { " 42\t": "42", "0042.0": "42", "000": "0", "0a": "0a", "4.05": "4.05", "40": "40", "": "" };
  const { keys, respelled } = withoutPadding(pageOfKeys(Object.keys(plain)));
  expect(Object.values(plain).map((_, index) => keyAt(keys, index))).toEqual(Object.values(plain));
  expect(respelled).toBe(3);
});

test("the example for ignored updates is not of a row that was updated", async () => {
  // The batch sent "4" to the rows that had "3", and "10" to those that had "9".
  const { rows } = await diagnose([tableOf("text-ordering-0.15.0")], { symptom: "not-updated" });
  expect(rows.example).toEqual({ recordKey: null, incomingValue: null, storedValue: "9" });
});
