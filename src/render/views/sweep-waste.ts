import { count, number, size } from "../../core/format.js";
import type { SweepSummary } from "../../reports/sweep/summary.js";
import type { WastefulTable } from "../../reports/sweep/waste.js";
import { type Block, listSection, note, type Text, toned } from "../view.js";

export function wasteBlocks({ waste: { byBytes, byReadCost, unjudged } }: SweepSummary): Block[] {
  const linesFor = ({ source, findings }: WastefulTable, amount: string): Text[] => [
    [toned("strong", `${amount}: `), source],
    ...findings.map(({ title }) => toned("dim", title)),
  ];
  const more = unjudged.tables - unjudged.sources.length;
  return [
    ...listSection(
      "Most storage to reclaim",
      byBytes.map((table) => linesFor(table, `Up to ${size(table.reclaimableBytes)}`)),
      true,
    ),
    ...listSection(
      "Most costly to read",
      byReadCost.map((table) => linesFor(table, `${count(table.extraFiles, "extra file")} in a full scan`)),
      true,
    ),
    ...(byBytes.length + byReadCost.length > 0
      ? [note("`hudi-rca table health TABLE` says what to change in each.")]
      : []),
    ...listSection("Waste not judged, as no data files were measured", [
      ...unjudged.sources,
      ...(more > 0 ? [`And ${number(more)} more.`] : []),
    ]),
  ];
}
