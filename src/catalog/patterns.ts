// The failure patterns of `catalog/patterns/`: how each known fault shows in a stack trace, and what to do about it.
import { lazy, readData } from "../core/data.js";
import type { Phase } from "../core/phase.js";
import type { RemedyStep } from "./ladders.js";

export const CATEGORIES = ["input/config", "sizing/scale", "environment", "defect", "not-a-failure"] as const;
export type Category = (typeof CATEGORIES)[number];

/** What a user can see when nothing throws. */
export const SYMPTOMS = [
  "duplicates",
  "missing-rows",
  "not-updated",
  "stale-reads",
  "wrong-timestamps",
  "stalled",
  "no-new-data",
  "no-cleaning",
  "slow-reads",
  "slow-writes",
  "small-files",
  "storage-growth",
] as const;
export type Symptom = (typeof SYMPTOMS)[number];

export const CONFIDENCES = ["high", "medium", "low"] as const;
export type Confidence = (typeof CONFIDENCES)[number];

/**
 * One way in which a fault shows in a stack trace. Every part that is given must hold.
 * `message`, `frame`, `context`, `unless` and `causedBy` are regular expressions.
 */
export interface Signature {
  /** The simple class name of the innermost cause, or several with `|` between them. A pasted message that has no class can still match, when the signature is `alone` or the match is at least three words long. */
  class?: string;
  /** Must match in the exception's message. Its named groups fill the slots of `says` and of the steps. */
  message?: string;
  /** Every message that matches contains one of these texts, which are cheaper to look for than the expression. The build derives them. */
  cues: string[];
  /** Must match one of the trace's frames, which are written `package.Class.method`. */
  frame?: string;
  /** Must match somewhere in the trace or the lines around it. There a frame is a line of its own, `package.Class.method()`. */
  context?: string;
  /** Must match nowhere in the text that `context` is matched against. */
  unless?: string;
  /** Lets an outer exception match, when the innermost one (`class: message`) matches this. */
  causedBy?: string;
  /** The failure is known to lie in one of these phases. */
  phases?: Phase[];
  /** Lets it match a trace that shows no sign of Hudi, as long as no frame belongs to another product. */
  alone?: boolean;
  /** A `fallback` decides only when nothing else does. A `candidate` never does, and is named as a possibility. */
  rank?: "fallback" | "candidate";
  /** Names a sub-case, for steps that apply to it alone. */
  variant?: string;
  /** What this form shows, in a sentence. */
  says?: string;
  /** Replaces the pattern's category. */
  category?: Category;
  /** How sure a match makes us of the pattern. The default is high. */
  confidence?: Confidence;
}

/** What a pattern can ask the user for. */
export const NEEDS = {
  "writer-config": "the writer's config",
  "table-properties": "`hoodie.properties`",
  table: "the table's path",
  schemas: "the batch's `printSchema()`",
  "driver-log": "the driver log",
  "event-log": "the event log",
  "executor-log": "the log of a failed executor",
} as const;

export type Need = keyof typeof NEEDS;

/**
 * The kind of proof behind a settled pattern: a run in the lab, the source code that throws, or a maintainer's
 * statement.
 */
export const GROUNDS = ["run", "source", "maintainer"] as const;
export type Grounds = (typeof GROUNDS)[number];

export interface PatternStep extends RemedyStep {
  /**
   * The text with its slots, as in `Rename {column|the column}`. A slot has the name of a signature's group, and then
   * the words to use when that group has no value.
   */
  template?: string;
}

/** The kinds of script that `hudi-rca repro` can write. */
export const REPRO_SCRIPTS = [
  "retyped-column",
  "missing-key",
  "dropped-column",
  "misshapen-record",
  "unparsed-timestamp",
  "changed-config",
  "duplicate-keys",
] as const;
export type ReproScript = (typeof REPRO_SCRIPTS)[number];

export interface Pattern {
  /** `HUDI-RCA-001`. An id is never reused. */
  id: string;
  title: string;
  category: Category;
  /** Why it happens. */
  mechanism: string;
  /** Marks a fault of Spark or the cluster, which matches with no sign of Hudi in the evidence. */
  generic: boolean;
  /** Empty for a pattern that throws nothing. */
  signatures: Signature[];
  symptoms: Symptom[];
  /** The evidence that would show which case of the pattern this is. */
  needs: Need[];
  /** What else to ask the user. */
  questions: string[];
  steps: PatternStep[];
  /** Ids of the ladders that go with it. */
  ladders: string[];
  /** No further evidence can change the steps, so a bare trace gets them too. */
  settled: boolean;
  /** The kind of proof behind a settled pattern. In the YAML it is the value of `settled`. */
  settledBy: Grounds | null;
  /** The only repair is destructive: it is explained, and never spelled out. */
  explainOnly: boolean;
  /** The script with which `hudi-rca repro` shows this failure. Most patterns have none. */
  repro?: ReproScript;
  /** What a release fixed or began to guard against. With `variants`, it helps in those cases alone. */
  fixes: { version: string; what: string; variants?: string[] }[];
  /** Public reports and source files that show the fault. */
  sources: string[];
  /** The Hudi releases on which the lab reproduced it. Empty when it has not. */
  reproduced: string[];
  /** Traces that must, and must not, be attributed to it. Each signature is shown by a `match`, or by a `miss` if it is a `candidate`. */
  examples: { match: string[]; miss: string[] };
}

export const patterns = lazy(() => readData<Pattern[]>("patterns"));

export function pattern(id: string): Pattern | undefined {
  return patterns().find((candidate) => candidate.id === id);
}

export const SLOT = /\{(\w+)\|([^}]+)\}/g;

/** Puts the values that a trace gave into the slots of a step's text. A slot with no value gets its general words. */
export function fillSlots(template: string, details: Readonly<Record<string, string>>): string {
  return template.replace(SLOT, (_, name: string, words: string) => (details[name] ? `\`${details[name]}\`` : words));
}

/** The pattern as it applies to one incident: steps that name its column, file or setting, and only the fixes of its variant. */
export function patternFor(incident: {
  id: string | null;
  variant: string | null;
  details: Readonly<Record<string, string>>;
}): Pattern | undefined {
  const general = pattern(incident.id ?? "");
  if (!general) return undefined;
  return {
    ...general,
    steps: general.steps.map((step) => ({ ...step, do: fillSlots(step.template ?? step.do, incident.details) })),
    fixes: general.fixes.filter(({ variants }) => variants?.includes(incident.variant ?? "") ?? true),
  };
}
