import { shellWord } from "../../core/format.js";
import type { ReproReport } from "../../reports/repro/reproduce.js";
import { type Block, facts, heading, type LabelledRow, paragraph, type View } from "../view.js";

/** With `output` the script is in that file, and the view says only how to run it. */
export function view({ pattern, reproduction, whyNot }: ReproReport, { output }: { output?: string }): View {
  const title = pattern ? `${pattern.id}: ${pattern.title}` : "No pattern";
  if (!reproduction) {
    return {
      title,
      verdict: { text: "There is no small reproduction.", tone: "warn" },
      blocks: [paragraph(whyNot ?? "")],
    };
  }
  const { shows, fix, command, notes, script } = reproduction;
  const run =
    output === undefined ? command : command.replace(/repro\.py$/, () => shellWord(output.replace(/^-/, "./-")));
  const blocks: Block[] = [
    facts(["Failure", shows], ["Fix", fix], ...notes.map((note): LabelledRow => ["Note", note])),
    { kind: "code", text: run },
  ];
  if (output === undefined) blocks.push(heading("repro.py"), { kind: "code", text: script });
  return {
    title,
    verdict: output === undefined ? undefined : { text: `The script is in ${output}.`, tone: "good" },
    blocks,
  };
}
