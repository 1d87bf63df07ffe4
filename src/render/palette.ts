import type { Phase } from "../core/phase.js";

/**
 * One colour for each phase, in the terminal and on the page. The steps of a write take Okabe and Ito's palette and the
 * services take Paul Tol's muted one; both were chosen to stay apart for colour-blind readers. The rest are greys.
 */
export const PHASE_COLOURS: Record<Phase, string> = {
  "source-read": "#56b4e9",
  dedupe: "#6a57c4",
  "index-lookup": "#e69f00",
  "workload-profile": "#f0e442",
  partition: "#cc79a7",
  write: "#0072b2",
  commit: "#9c2a63",
  "metadata-write": "#009e73",
  compaction: "#d55e00",
  clustering: "#aa4499",
  clean: "#999933",
  archive: "#ddcc77",
  rollback: "#cc6677",
  restore: "#8c4a2f",
  savepoint: "#117733",
  listing: "#aaccd9",
  query: "#44aa99",
  "non-hudi": "#77808a",
  unknown: "#b3a89c",
};

/** `index-lookup` as `index lookup`. */
export const phaseName = (phase: Phase): string => (phase === "non-hudi" ? "not Hudi" : phase.replace("-", " "));
