// Settings inside a sentence. A test refuses `key=value` in the text of a rule, so each is written by one of these.
import type { Stakes } from "../../catalog/hazards.js";
import type { Change } from "../../core/finding.js";
import { series } from "../../core/format.js";
import { propose, type TargetJob } from "./job.js";
import { reviewChanges } from "./review.js";

/** A setting that the evidence shows, or that explains something. It is not for one that the user should make. */
export const quoteSetting = (key: string, value: string | boolean): string => `\`${key}=${value}\``;

/** A job of which the evidence shows nothing but the release, such as a query on the table. */
export const otherJob = (version: string | null = null): TargetJob => ({ settings: [], version });

/** A reviewed change as a noun, such as "a higher `key`". Only a literal value is written so that it can be pasted. */
function describeChange({ key, proposed }: Change): string {
  if (proposed === "higher" || proposed === "lower") return `a ${proposed} \`${key}\``;
  return proposed.includes(" ") ? `\`${key}\` set to ${proposed}` : quoteSetting(key, proposed);
}

export type ProposedValues = Record<string, string | number | boolean>;
type Sentence = (settings: string) => string;

/**
 * Proposes settings that cannot go in a finding's `changes`, because they are for another job, for one run, or for one
 * of several cases. `sentence` gets them as the review leaves them. The action is empty if the review withholds
 * them.
 */
export function reviewInWords(
  job: TargetJob,
  values: ProposedValues,
  sentence: Sentence,
): { action: string } & Partial<Stakes> {
  const review = reviewChanges(Object.entries(values).map(([key, value]) => propose(job, key, value)));
  if (review.status !== "offered") return { action: "" };
  const { changes, stakes } = review;
  const text = sentence(series(changes.map(describeChange), Infinity));
  return { action: text, ...stakes };
}

/** As `reviewInWords`, for a part of a longer text. What the settings can lose follows the sentence. */
export function proposeInWords(job: TargetJob, values: ProposedValues, sentence: Sentence): string {
  const { action, loss, precondition } = reviewInWords(job, values, sentence);
  return loss ? `${action} Can lose: ${loss} Make sure: ${precondition}` : action;
}

/** How a Spark query reads the logs of a Merge-on-Read table too. */
export const askForSnapshot = (): string =>
  proposeInWords(
    otherJob(),
    { "hoodie.datasource.query.type": "snapshot" },
    (setting) => `the \`_rt\` table, or ${setting}`,
  );
