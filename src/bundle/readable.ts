import type { LoggedTrace, TextEvidence, Thrown } from "../readers/text/model.js";
import { frameText } from "../readers/text/trace/frame.js";

/** The logs, settings and threads of one input as plain text, for a person who does not have this program. */
export function readableText({ logs, configs, threadDumps }: TextEvidence): string {
  const sections = [
    ...logs.flatMap(({ excerpt, traces }) => [`== Excerpt\n${excerpt}`, ...traces.map(traceText)]),
    ...configs.map(({ settings }) =>
      ["== Settings", ...settings.map(({ key, value }) => `${key}=${value}`)].join("\n"),
    ),
    ...threadDumps.flatMap(({ threads }) =>
      threads.map(({ name, state, frames }) => `== Thread "${name}" ${state ?? ""}${framesText(frames)}`),
    ),
  ];
  return sections.map((section) => `${section}\n`).join("\n");
}

function traceText({ line, context, chain }: LoggedTrace): string {
  const causes = chain.map((thrown) => `${thrown.class}: ${thrown.message}${framesText(thrown.frames)}`);
  return `== Trace at line ${line}\n${context}\n${causes.join("\nCaused by: ")}`;
}

const framesText = (frames: Thrown["frames"]): string => frames.map((frame) => `\n\tat ${frameText(frame)}`).join("");
