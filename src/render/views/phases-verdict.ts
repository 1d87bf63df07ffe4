// The top of `phases`: what failed or where the time went, and what to do about it.
import { sum } from "../../core/collections.js";
import { count, series, shellWord } from "../../core/format.js";
import { gist } from "../../core/gist.js";
import { lengthOf } from "../../derive/run/model.js";
import type { StageReport } from "../../reports/phases/report.js";
import { titledAnswerFrom } from "../findings.js";
import { type Answer, presentRows, type Verdict } from "../view.js";
import { type Indexed, operationName, phaseTitle, shareOf } from "./phases-parts.js";

export function conclusion(report: Indexed): { verdict: Verdict; answer?: Answer } {
  const failure = lastFailure(report);
  if (!failure) {
    const [first] = report.findings;
    return { verdict: timeVerdict(report), answer: first && titledAnswerFrom(first) };
  }
  const rows = presentRows(failure.error && ["Why", gist(failure.error)], [
    "Do",
    `Find the cause and its remedy with \`hudi-rca diagnose ${shellWord(report.source)}\`.`,
  ]);
  return { verdict: { text: failure.text, tone: "bad" }, answer: { rows } };
}

function lastFailure({ operations, stages, stagesIn, texts }: Indexed): { text: string; error?: string | null } | null {
  const errorIn = (stage?: StageReport): string | undefined => texts[stage?.failure ?? -1];
  const lastWrite = operations.findLast(({ kind, parent }) => kind === "write" && parent === null);
  if (lastWrite?.ending === "killed" || lastWrite?.ending === "uncommitted") {
    const fate = lastWrite.ending === "killed" ? "was killed before it committed" : "did not commit";
    return { text: `The last ${operationName(lastWrite)} ${fate}.` };
  }
  const failed = operations.filter(({ status, parent }) => status === "failed" && parent === null);
  const last = failed.at(-1);
  if (last) {
    const stage = stagesIn(last.id).findLast(({ status }) => status === "failed");
    const where = stage ? `in ${phaseTitle(stage.phase)} (stage ${stage.id})` : "on the driver";
    const others = failed.length > 1 ? `, as did ${count(failed.length - 1, "earlier operation")}` : "";
    return { text: `The ${operationName(last)} failed ${where}${others}.`, error: errorIn(stage) ?? last.error };
  }
  const lastStage = stages.at(-1);
  if (lastStage?.status !== "failed") return null;
  return { text: `Stage ${lastStage.id} failed (${phaseTitle(lastStage.phase)}).`, error: errorIn(lastStage) };
}

function timeVerdict(report: Indexed): Verdict {
  const { stages, time, application } = report;
  const running = !application.finished && stages.findLast(({ status }) => status === "running");
  const unfinished = application.finished
    ? ""
    : ` The log is unfinished${running ? `, and ends in ${phaseTitle(running.phase)} (stage ${running.id})` : ""}.`;
  const tone = application.finished ? "strong" : "warn";
  if (stages.length === 0) return { tone, text: `The log has no stages.${unfinished}` };
  if (time.phases.every(({ phase }) => phase === "non-hudi"))
    return { tone, text: `No stage shows any sign of Hudi.${unfinished}` };
  const idleMs = sum(
    report.gaps.filter(({ cause }) => cause?.activity === "idle"),
    lengthOf,
  );
  const parts = [
    ...time.phases.map(({ phase, wallMs }) => ({
      name: phase === "non-hudi" ? "work outside Hudi" : phaseTitle(phase),
      ms: wallMs,
    })),
    { name: "the driver alone", ms: time.driverMs - idleMs },
    { name: "idling between batches", ms: idleMs },
    { name: "waiting for executors", ms: time.waitingMs },
  ].filter(({ ms }) => ms > 0);
  const largest = parts.sort((a, b) => b.ms - a.ms).slice(0, 3);
  return {
    tone,
    text: `Most time went to ${series(largest.map(({ name, ms }) => `${name} (${shareOf(ms, report)})`))}.${unfinished}`,
  };
}
