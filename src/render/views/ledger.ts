// A write's ledger in words and in columns. A figure that the evidence lacks is left out of the words, and is `?` in a column.
import { present } from "../../core/collections.js";
import { count, number } from "../../core/format.js";
import type { Ledger, LedgerEntry } from "../../derive/ledger/model.js";
import { type Block, type Cell, type LabelledRow, presentRows, right, toned } from "../view.js";
import { tableWithoutEmptyColumns } from "./table-parts.js";

const DROP_REASONS = {
  "repeated-key": "as repeats of a key",
  "stored-key": "as already stored",
  "unknown-key": "as repeats or not in the table",
};

/** The rows for a list of facts: what the write was given, what its index made of that, and what came of it. */
export function ledgerFacts(ledger: Ledger): LabelledRow[] {
  const { scanned, read, dropped, droppedIsExact, dropReason, kept, taggedInserts, taggedUpdates } = ledger;
  const intake = [
    scanned !== null && scanned !== read && `${number(scanned)} scanned`,
    read !== null && `${number(read)} read`,
    dropped &&
      dropReason &&
      `${droppedIsExact ? "" : "at least "}${number(dropped)} dropped ${DROP_REASONS[dropReason]}`,
    kept !== null && kept !== read && `${number(kept)} sent to be written`,
  ].filter(present);
  const isTagged = taggedInserts !== null && taggedUpdates !== null;
  return presentRows(
    intake.length > 0 && ["rows", intake.join(", ")],
    isTagged && ["tagged", `${number(taggedInserts)} as inserts, ${number(taggedUpdates)} as updates`],
    ledger.inserted !== null && ["changed", outcomeText(ledger) || "nothing"],
  );
}

function outcomeText({ inserted, applied, logged, ignored, deleted, failed, countsAreExact }: Ledger): string {
  return [
    inserted && `${number(inserted)} inserted`,
    (applied || ignored) && `${count(applied ?? 0, "update")} applied`,
    logged && `${count(logged, "update")} logged, to be merged when read`,
    ignored && `${countsAreExact ? "" : "at least "}${number(ignored)} ignored`,
    deleted && `${number(deleted)} deleted`,
    failed && `${number(failed)} failed`,
  ]
    .filter(present)
    .join(", ");
}

export const OUTCOME_COLUMNS = ["inserted", "applied", "logged", "ignored", "deleted"].map(right);

/** A zero is blank, so that a column which no write fills is left out. */
export function outcomeCells(ledger: Ledger | null): Cell[] {
  if (!ledger) return OUTCOME_COLUMNS.map(() => "");
  const { inserted, applied, logged, ignored, deleted, countsAreExact, taggedUpdates } = ledger;
  const mayHaveIgnored = Boolean(logged || applied || taggedUpdates);
  const ignoredCell = ignored ? toned("warn", `${number(ignored)}${countsAreExact ? "" : "+"}`) : "";
  return [
    cell(inserted),
    cell(applied),
    cell(logged),
    ignored === null && mayHaveIgnored ? UNKNOWN : ignoredCell,
    cell(deleted),
  ];
}

const UNKNOWN = toned("dim", "?");
const cell = (figure: number | null): Cell => (figure === null ? UNKNOWN : figure === 0 ? "" : number(figure));

export function ledgerTable(writes: LedgerEntry[]): Block {
  const hasIntake = writes.some(({ ledger }) => ledger.read !== null || ledger.dropped !== null);
  const rows = writes.map(({ instant, operation, ledger }) => {
    const { read, dropped, droppedIsExact } = ledger;
    const droppedCell = dropped ? toned("warn", `${number(dropped)}${droppedIsExact ? "" : "+"}`) : cell(dropped);
    return [instant ?? "", operation, ...(hasIntake ? [cell(read), droppedCell] : ["", ""]), ...outcomeCells(ledger)];
  });
  return tableWithoutEmptyColumns(["commit", "operation", right("read"), right("dropped"), ...OUTCOME_COLUMNS], rows);
}
