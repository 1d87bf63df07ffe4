// What the logs show of trouble, apart from the failure that ended the job.

import { pattern } from "../../catalog/patterns.js";
import { count } from "../../core/format.js";
import { gist } from "../../core/gist.js";
import type { ProcessLog } from "../../readers/text/model.js";
import { isError } from "../../readers/text/trace/weigh.js";
import { matchTrace } from "../failures/match.js";
import { matchLoggedMessages } from "../failures/messages.js";
import { AFTER_FAILURE, type DiagnosisFinding, defineRule, patternFinding } from "../failures/pattern-code.js";
import type { Outcome } from "../rule.js";

const LONGEST_LINE = 300;

export const recurringMessage = defineRule({
  id: "message-recurs",
  about: "a message that a stalled job keeps logging",
  needs: ["logs"],
  check: ({ logs }) =>
    logs
      .flatMap(matchLoggedMessages)
      .map(({ id, reasons }) => patternFinding(id, "high", reasons, { severity: "info" })),
});

export const survivedFault = defineRule({
  id: "fault-survived",
  about: "a known fault that was logged, and did not end the job",
  needs: ["logs"],
  thresholds: {
    times: { value: 4, why: "Spark tries a task four times, so a fault that lasts shows at least this often." },
  },
  check({ logs, failure }, { times }) {
    const findings = new Map<string, DiagnosisFinding>();
    for (const { traces, source } of logs) {
      for (const trace of traces.filter(({ cause }) => cause.class !== failure?.trace.cause.class)) {
        const at = { kind: "line", source, line: trace.cause.line } as const;
        const [match] = matchTrace({ trace, at, around: "" }, { phase: null, inHudi: false }).best;
        const entry = match && pattern(match.id);
        // A dying job or executor throws many unrelated errors, and the attribution already has the one that matters.
        const isStray = (entry?.generic && failure?.behind) || (trace.count < times && (failure || !isError(trace)));
        if (!entry || isStray) continue;
        const title = `Logged ${count(trace.count, "time")}: ${entry.title}.`;
        findings.set(entry.id, { id: entry.id, severity: "info", title, evidence: [at] });
      }
    }
    return [...findings.values()];
  },
});

export const processLost = defineRule({
  id: "process-lost",
  about: "an executor or container that was killed or lost, in a job that did not fail",
  needs: ["logs"],
  check: ({ logs, failure }) => (failure ? AFTER_FAILURE : quoteLast("A process ended badly", logs, "exits")),
});

export const errorLogged = defineRule({
  id: "error-logged",
  about: "a line at level ERROR, in a job that did not fail",
  needs: ["logs"],
  check: ({ logs, failure }) => (failure ? AFTER_FAILURE : quoteLast("The last error logged", logs, "errors")),
});

function quoteLast(lead: string, logs: ProcessLog[], kind: "exits" | "errors"): Outcome {
  const last = logs.flatMap((log) => log[kind]).at(-1);
  if (!last) return [];
  const { text, source, line } = last;
  return {
    severity: "warning",
    title: `${lead}: ${gist(text, LONGEST_LINE)}`,
    evidence: [{ kind: "line", source, line }],
  };
}
