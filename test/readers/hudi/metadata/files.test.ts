import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { readMetadataListing } from "../../../../src/readers/hudi/metadata/files.js";
import { History } from "../../../support/history.js";
import { dataBlock, deleteBlock, hfileOf, rollbackBlock } from "../../../support/metadata-table.js";
import { recordedTable, tableAt } from "../../../support/tables.js";

const listingOf = async (table) => readMetadataListing(table, await table.metadataTable());

test.each(["cow-simple-0.14.0", "healthy-archived-0.15.0", "mor-compaction-1.0.2", "services-1.2.0"])(
  "the listing of %s is what storage holds",
  async (name) => {
    const table = await recordedTable(name);
    const listing = await listingOf(table);
    const stored = new Map();
    for await (const { path, files } of table.partitions())
      stored.set(path, new Map(files.map(({ file }) => [file.name, file.size])));
    expect(listing.partitions).toEqual(new Set(stored.keys()));
    expect(await listing.filesOf([...stored.keys()])).toEqual(stored);
  },
);

async function filesAfter(base, blocksOf) {
  const history = new History({ metadata: true });
  const [first, second, pending] = [history.write(), history.write(), history.pending("commit")];
  const slice = ".hoodie/metadata/files";
  history.put(
    `${slice}/files-0000-0_0-1-1_00000000000000010.hfile`,
    hfileOf({ __all_partitions__: { p: 0 }, ...base }),
  );
  history.put(
    `${slice}/.files-0000-0_00000000000000010.log.1_0-1-1`,
    Buffer.concat(blocksOf({ first, second, pending })),
  );
  const listing = await listingOf(await tableAt(history.root));
  return Object.fromEntries((await listing.filesOf(["p"])).get("p"));
}

test("logs add to the base file, delete from it and grow its sizes", async () => {
  const blocks = ({ first, second }) => [
    dataBlock(first, { p: { a: null, c: 3 } }),
    dataBlock(second, { p: { b: 9 } }),
  ];
  expect(await filesAfter({ p: { a: 1, b: 2 } }, blocks)).toEqual({ b: 9, c: 3 });
});

test("a delete block empties a partition, which a later write may fill anew", async () => {
  const blocks = ({ first, second }) => [deleteBlock(first, "p"), dataBlock(second, { p: { b: 2 } })];
  expect(await filesAfter({ p: { a: 1 } }, blocks)).toEqual({ b: 2 });
});

test("the block of a pending write does not count", async () => {
  expect(await filesAfter({ p: { a: 1 } }, ({ pending }) => [dataBlock(pending, { p: { b: 2 } })])).toEqual({ a: 1 });
});

test("a rollback cancels the attempt before it, and not the retry", async () => {
  const blocks = ({ first, second }) => [
    dataBlock(first, { p: { failed: 1 } }),
    rollbackBlock(second, first),
    dataBlock(first, { p: { retried: 2 } }),
  ];
  expect(await filesAfter({}, blocks)).toEqual({ retried: 2 });
});

test("a base file that is too large to read whole is read by ranges", async () => {
  const filler = Array.from({ length: 40 }, (_, index) => [
    `o${index}`,
    { [randomBytes(1 << 16).toString("base64")]: 1 },
  ]);
  expect(await filesAfter({ ...Object.fromEntries(filler), p: { a: 1 } }, () => [])).toEqual({ a: 1 });
});
