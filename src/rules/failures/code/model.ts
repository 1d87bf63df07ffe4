// What the index of Hudi's code says about a failure, whether or not a pattern names it.
import type { RemedyStep } from "../../../catalog/ladders.js";

/**
 * - `refusal`: Hudi threw on purpose.
 * - `bug`: Hudi's own code failed by accident.
 * - `linkage`: the jars do not fit together.
 * - `library`: code that Hudi called, or an engine that reads the table, threw it.
 * - `cut-off`: the cause, or the frames that would tell, are missing from the text.
 * - `logged-earlier`: the exception has no cause, which was logged before it.
 */
export type FailureKind = "refusal" | "bug" | "linkage" | "library" | "cut-off" | "logged-earlier";

/** In all its text, backticks mark code. */
export interface CodeReading {
  /** This and `summary` are `null` when a failure pattern explains the failure better. */
  kind: FailureKind | null;
  /** What happened, in a sentence. */
  summary: string | null;
  /** Why, as far as the code shows. */
  notes: string[];
  /** What Hudi was doing, in words that can follow "while". */
  activity: string | null;
  /** The line of Hudi's that threw, or else the innermost one on the stack. */
  thrownBy: SourcePlace | null;
  /** The settings that turn on the check or the feature. */
  keys: string[];
  /** What later releases did at that line. It is a fact about the code, and does not show a fix. */
  later: string | null;
  /** A search of Hudi's issues, made only of Hudi's own names. */
  issueSearch: string | null;
}

export interface SourcePlace {
  class: string;
  method: string;
  line: number;
  /** The release in which that is its line. It is the one that ran only where `releases` or `hudiVersion` says so. */
  release: string;
  url: string;
  /** Without frames to tell them apart: the other classes that have the same message. */
  alsoIn: string[];
}

/** The one piece of evidence that would decide. */
export interface DecidingEvidence {
  text: string;
  /** How to get it, in a sentence. */
  how: string;
}

/** What differs between the kinds of failure. */
export interface Explanation {
  kind: FailureKind;
  summary: string;
  notes: string[];
  steps: RemedyStep[];
  wanted: DecidingEvidence | null;
}

/** An explanation of jars that do not fit together. */
export type Linkage = Omit<Explanation, "kind">;
