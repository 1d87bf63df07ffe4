import { groupBy, present } from "../../core/collections.js";
import { count, series } from "../../core/format.js";
import type { ConfigReport } from "../../rules/config/report.js";
import { answerFrom, findingsSection, taggedTitle } from "../findings.js";
import { facts, note, section, type Verdict, type View, type ViewOptions } from "../view.js";
import { everyCheck } from "./checks.js";

const MOST_WRITERS = 5;
const SEVERITY_WORDS = { critical: "error", warning: "warning", info: "note" };

function verdictOf({ findings }: ConfigReport): Verdict {
  const [first] = findings;
  if (!first) return { text: "Nothing wrong was found.", tone: "good" };
  const counts = Object.entries(SEVERITY_WORDS).flatMap(([severity, word]) => {
    const { length } = findings.filter((finding) => finding.severity === severity);
    return length > 0 ? count(length, word) : [];
  });
  const has = (severity: string): boolean => findings.some((finding) => finding.severity === severity);
  const text = `${series(counts)}${findings.length > 1 ? ". The first" : ""}: ${taggedTitle(first)}`;
  return { text, tone: has("critical") ? "bad" : has("warning") ? "warn" : "good" };
}

export function view(report: ConfigReport, { verbose }: ViewOptions = {}): View {
  const { writers, table, hudiVersion, findings, checked } = report;
  const read = [
    ...groupBy(writers, ({ source, form, settings }) => `${source} (${form}, ${count(settings, "setting")})`),
  ].map(([text, alike]) => (alike.length > 1 ? `${text} in ${alike.length} variants` : text));
  const unchecked = [
    hudiVersion === null && "Give `--hudi-version` to find keys that your release lacks or has renamed.",
    table === null && "Add the table, or its `hoodie.properties`, to check the writer against it.",
  ].filter(present);
  const [first] = findings;
  return {
    title: "Config check",
    verdict: verdictOf(report),
    answer: first && answerFrom(first),
    blocks: [
      ...findingsSection("Also found", findings.slice(1)),
      ...section(
        "What was read",
        facts(["Writer", series(read, MOST_WRITERS)], table && ["Table", table], hudiVersion && ["Hudi", hudiVersion]),
      ),
      ...(unchecked.length > 0 ? [note(unchecked.join(" "))] : []),
      ...(verbose ? everyCheck(checked) : []),
    ],
  };
}
