import { PHASES, type Phase } from "../../core/phase.js";
import { phaseName } from "../palette.js";
import { type Content, html } from "./markup.js";

/** What each colour stands for, apart from those of the phases. */
const MEANINGS = {
  operation: "an operation as a whole",
  driver: "driver only",
  waiting: "waiting for cores",
  pending: "pending",
  failed: "failed",
  "lost-executor": "lost executor",
  busy: "busy cores",
  available: "idle cores",
  focus: "the part that you asked for",
  inserted: "inserted",
  updated: "updated",
  deleted: "deleted",
  live: "shown by a query",
  dropped: "dropped or ignored",
} as const;

/** A colour on the page. The style sheet has a class `is-<fill>` for each. `plain` is a grey that stands for nothing. */
export type Fill = Phase | keyof typeof MEANINGS | "plain";

const NAMES: [Fill, string][] = [
  ...PHASES.map((phase): [Fill, string] => [phase, phaseName(phase)]),
  ...(Object.entries(MEANINGS) as [Fill, string][]),
];

/** Names each of the colours that a figure uses, always in the same order. */
export function legendHtml(fills: Iterable<Fill>): Content {
  const used = new Set(fills);
  const items = NAMES.filter(([fill]) => used.has(fill)).map(
    ([fill, name]) => html`<li class="is-${fill}">${name}</li>`,
  );
  return items.length > 0 && html`<ul class="legend">${items}</ul>`;
}
