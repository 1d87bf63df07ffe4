// The types for the plan of a reproduction, from which `script.ts` writes the Python.

import type { Setting } from "../../core/setting.js";
import type { Column } from "../../readers/text/model.js";

/** What a diagnosis knows that a reproduction can use. */
export interface ReproFacts {
  settings: readonly Setting[];
  tableProperties: readonly Setting[];
  tableColumns: readonly Column[] | null;
  incomingColumns: readonly Column[] | null;
  /** The release that the script will run on. */
  version: string;
  /** The messages of the failure's chain, outermost first. Empty when nothing was thrown. */
  message: string;
}

/** One write of invented rows. Columns are named by their dotted paths. */
export interface PlannedWrite {
  columns: Column[];
  options: Record<string, string>;
  /** Values to use in place of invented ones. */
  values?: Record<string, string | number | null>;
  /** The rows arrive as JSON text, and in one of them `column` has another shape. */
  json?: { column: string; mode: "FAILFAST" | "PERMISSIVE" };
}

/** Two runs, each on a new table: `first` and then `failing`, and `first` and then `fixed`. */
export interface ReproPlan {
  shows: string;
  fix: string;
  first: PlannedWrite | null;
  failing: PlannedWrite;
  fixed: PlannedWrite;
  /** A regular expression for the failure's text, in the syntax that Python and JavaScript share. */
  expected: string;
  notes?: string[];
}

/** Why no script can be made from this evidence. */
export interface NoPlan {
  why: string;
}

export type Planner = (facts: ReproFacts) => ReproPlan | NoPlan;
