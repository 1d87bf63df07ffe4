import type { BundleReport } from "../../bundle/report.js";
import { count, series, size } from "../../core/format.js";
import { list, paragraph, toned, type View } from "../view.js";

export function view({ bytes, files, replaced, attribution }: BundleReport, { output }: { output: string }): View {
  const items = files.map(({ name, bytes, kept, removed }) => [
    [toned("strong", name), `  ${size(bytes)}`],
    `Kept: ${kept}.`,
    ...(removed.length > 0 ? [toned("dim", `Removed: ${series(removed, Infinity)}.`)] : []),
  ]);
  return {
    title: `${output}  ${size(bytes)}`,
    verdict: {
      text: attribution.id ? `${attribution.id}: ${attribution.title}` : "No pattern is established.",
      tone: "strong",
    },
    blocks: [
      list(items),
      paragraph(`Tokens stand for ${count(replaced.values, "value")}: ${replaced.kinds.join("; ")}.`),
      paragraph("The names of tables and columns are kept. Look through the files before you publish them."),
    ],
  };
}
