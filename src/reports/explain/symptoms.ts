// The words in which people describe what `diagnose --symptom` takes.
import { SYMPTOMS, type Symptom } from "../../catalog/patterns.js";

const ROWS = /\b(?:rows?|records?|data)\b/;
const SLOW = /\bslow|\btak\w{1,3} (?:too long|forever|hours)|\bperformance/;

/** A description fits a symptom if every one of its expressions matches. */
const DESCRIPTIONS: Record<Symptom, RegExp[]> = {
  duplicates: [/\bduplicat|\bdupe|\b(?:rows?|records?|keys?) .{0,20}twice|\brepeated (?:rows|records|keys)/],
  "missing-rows": [ROWS, /\b(?:missing|lost|loss|gone|disappear|vanish|fewer|dropped)/],
  "not-updated": [/\b(?:updat|upsert)/, /\b(?:not|lost|ignored|no effect)\b|n't/],
  "stale-reads": [/\bstale\b|\b(?:old|outdated) (?:rows|data|results|values)/],
  "wrong-timestamps": [/\b(?:timestamps?|dates?)\b/, /\b(?:wrong|incorrect|bad|off|1970)\b/],
  stalled: [/\b(?:stall|stuck|hang|hung|frozen|no progress)/],
  "no-new-data": [/\bno new\b|\bnot (?:ingest|consum)/],
  "no-cleaning": [/\bclean/, /\b(?:no|not|never)\b|n't/],
  "slow-reads": [SLOW, /\b(?:read|quer|select|scan)/],
  "slow-writes": [SLOW, /\b(?:writ|upsert|insert|job|commit|ingest)/],
  "small-files": [/\b(?:small|tiny|too many) files/],
  "storage-growth": [/\b(?:storage|disk|bucket|table|size)\b/, /\b(?:grow|bloat|too (?:big|large))/],
};

export function symptomDescribed(query: string): Symptom | undefined {
  const words = query.toLowerCase().replace(/[\s_-]+/g, " ");
  return SYMPTOMS.find((symptom) => DESCRIPTIONS[symptom].every((expression) => expression.test(words)));
}
