// HoodieStreamer's rounds: where each resumed in its source, what came of it, and the spells in which none found data.
import { SECOND } from "../../../core/units.js";
import type { Passage, SyncRound, TimedLine } from "./model.js";

/** A round that takes longer than this to find nothing is at work on its source, and not idle. */
const QUICK_POLL = 2 * SECOND;
/** The line that announces the pause comes right after the one that ends an empty round. */
const LINES_TO_A_PAUSE = 1;
const NO_CHECKPOINT = /^(?:Option(?:al)?\.empty|null|)$/;

/** The checkpoint in a line `Checkpoint to resume from : ...`. */
export function checkpointIn(text: string): string | null {
  const value = /resume from ?: ?(.*)/.exec(text)?.[1]?.trim() ?? "";
  if (NO_CHECKPOINT.test(value)) return null;
  return /checkpointKey='(.*)'/.exec(value)?.[1] ?? value.replace(/^Option\{val=|\}$/g, "");
}

export class Rounds {
  readonly list: SyncRound[] = [];
  /** Each reaches from the start of a quick, empty round to the start of the next round. */
  readonly #emptyPolls: Passage[] = [];

  begin(at: TimedLine, checkpoint: string | null, path: string | null): void {
    const poll = this.#emptyPolls.at(-1);
    if (poll && poll.from.line === this.list.at(-1)?.line) poll.to = at;
    this.list.push({ ...at, path, checkpoint, outcome: "unfinished" });
  }

  end(at: TimedLine, outcome: SyncRound["outcome"]): void {
    const round = this.list.at(-1);
    if (!round) return;
    round.outcome = outcome;
    if (outcome !== "no-new-data" || at.time - round.time > QUICK_POLL) return;
    const from = { line: round.line, time: round.time };
    this.#emptyPolls.push({ activity: "idle", words: "No new data", from, to: at, open: false });
  }

  /**
   * Joins the pauses between rounds and the empty rounds into unbroken spells. With timestamps in whole seconds, up to a
   * second is uncertain at each end of a passage, which would be most of each short pause.
   */
  withIdleSpells(waits: Passage[]): Passage[] {
    const pieces = [...waits.filter(({ activity }) => activity === "idle"), ...this.#emptyPolls];
    const spells: Passage[] = [];
    for (const piece of pieces.sort((a, b) => a.from.line - b.from.line)) {
      const spell = spells.at(-1);
      if (!spell || piece.from.line > spell.to.line + LINES_TO_A_PAUSE) spells.push({ ...piece });
      else if (piece.to.line > spell.to.line) Object.assign(spell, { to: piece.to, open: piece.open });
    }
    return [
      ...waits.filter(({ activity }) => activity !== "idle"),
      ...spells.filter(({ from, to, open }) => open || to.time > from.time),
    ];
  }
}
