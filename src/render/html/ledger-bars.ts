// One bar for each write, split by what became of its rows.

import { present, sum } from "../../core/collections.js";
import { number } from "../../core/format.js";
import { type List, mapLazily } from "../../core/lazy-list.js";
import type { Ledger } from "../../derive/ledger/model.js";
import type { BarChart, StackedBar } from "./bars.js";

interface NamedLedger {
  name: string;
  ledger: Ledger | null;
}

export function ledgerBars(writes: List<NamedLedger>, table: string | null): BarChart[] {
  const bars = mapLazily(writes, barOfWrite).filter(({ parts }) => parts.length > 0);
  const saysSomething = bars.some(({ parts }) => parts.some(({ fill }) => fill !== "plain"));
  return saysSomething
    ? [{ title: ["Rows of each write", table].filter(present).join(": "), format: number, bars }]
    : [];
}

function barOfWrite({ name, ledger }: NamedLedger): StackedBar {
  if (!ledger) return { name, parts: [] };
  const { inserted, applied, logged, deleted, dropped, ignored, failed, kept, read } = ledger;
  const lost = (dropped ?? 0) + (ignored ?? 0) + (failed ?? 0);
  const parts: StackedBar["parts"] = [
    // Without the table, the event log shows only how many rows went on to be written.
    inserted === null ? { fill: "plain", value: kept ?? 0 } : { fill: "inserted", value: inserted },
    { fill: "updated", value: (applied ?? 0) + (logged ?? 0) },
    { fill: "deleted", value: deleted ?? 0 },
    { fill: "dropped", value: lost },
  ];
  const total = sum(parts, ({ value }) => value);
  const caption = lost > 0 ? `${number(total - lost)} of ${number(Math.max(total, read ?? 0))}` : number(total);
  return { name, parts: parts.filter(({ value }) => value > 0), caption };
}
