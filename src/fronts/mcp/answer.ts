// Builds what a tool returns: a few kB whatever the size of the report, with JSON Pointers to all that was left out.
import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { count, series, truncate } from "../../core/format.js";
import { isFields } from "../../core/json.js";
import type { Report } from "../../core/report.js";
import { allBlocks, type View } from "../../render/view.js";
import { blocksAsLines } from "./lines.js";

export const ANSWER = z.object({
  verdict: z.string().optional(),
  lines: z.array(z.string()).optional(),
  warnings: z.array(z.string()).optional(),
  data: z.unknown(),
  more: z.record(z.string(), z.string()),
  nextOffset: z.number().optional(),
});
export type ToolAnswer = z.infer<typeof ANSWER>;

/** The budgets are in characters. */
const LINES_BUDGET = 7000;
const DETAIL_BUDGET = 12_000;
/** The largest field that an overview includes. Its lines already say what the larger fields hold. */
const SMALL_FIELD = 160;
/** A record with more fields than this is not opened, because it is a map of the user's own or a whole report. */
const MOST_OPENED = 12;
const ENTRY_PUNCTUATION = '"":,'.length;
const MOST_WARNINGS = 5;
const LONGEST_SENTENCE = 600;

/** The report as a person would read it, with its small fields. */
export function overview(report: Report, view: View): ToolAnswer {
  const { title, verdict } = view;
  const { warnings, ...fields } = report;
  const more: ToolAnswer["more"] = {};
  const data = smallFields(fields, "", more);
  if (warnings.length > MOST_WARNINGS) more["/warnings"] = sizeOf(warnings);
  const sentence = (text: string): string => truncate(text, LONGEST_SENTENCE);
  return {
    ...(verdict && { verdict: sentence(verdict.text) }),
    lines: [sentence(title), ...blocksAsLines(allBlocks(view), LINES_BUDGET)],
    ...(warnings.length > 0 && { warnings: warnings.slice(0, MOST_WARNINGS).map(sentence) }),
    data,
    more,
  };
}

/** A large record among a report's own fields is opened one level, because the answer is often there: `attribution.id`. */
function smallFields(record: object, at: string, more: ToolAnswer["more"]): Record<string, unknown> {
  const kept: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(record)) {
    const pointer = below(at, key);
    if (lengthOf(value) <= SMALL_FIELD) kept[key] = value;
    else if (at === "" && isFields(value) && Object.keys(value).length <= MOST_OPENED) {
      kept[key] = smallFields(value, pointer, more);
    } else more[pointer] = sizeOf(value);
  }
  return kept;
}

/** The value at a JSON Pointer, as much as fits from `offset` on. A member too large for any page is named in `more`. */
export function detail(report: Report, pointer: string, offset = 0): ToolAnswer {
  const keys = /^\/?$/.test(pointer) ? [] : pointer.replace(/^\//, "").split("/").map(unescaped);
  const value = keys.reduce(memberOf, report);
  const paged = (data: unknown, end: number, total: number, more = {}): ToolAnswer => ({
    data,
    more,
    ...(end < total && { nextOffset: end }),
  });
  if (typeof value === "string") {
    return paged(value.slice(offset, offset + DETAIL_BUDGET), offset + DETAIL_BUDGET, value.length);
  }
  if (value === null || typeof value !== "object") return { data: value, more: {} };

  const members = Object.entries(value);
  const kept: [string, unknown][] = [];
  const more: ToolAnswer["more"] = {};
  const at = keys.reduce(below, "");
  let [end, length] = [offset, 0];
  for (const [key, member] of members.slice(offset)) {
    const size = lengthOf(member);
    const fits = size <= DETAIL_BUDGET;
    length += key.length + (fits ? size : SMALL_FIELD) + ENTRY_PUNCTUATION;
    if (length > DETAIL_BUDGET && end > offset) break;
    if (!fits) more[below(at, key)] = sizeOf(member);
    // In an array, a member that is too large becomes `null`, so that the indexes stay correct.
    if (fits || Array.isArray(value)) kept.push([key, fits ? member : null]);
    end++;
  }
  const data = Array.isArray(value) ? kept.map(([, member]) => member) : Object.fromEntries(kept);
  return paged(data, end, members.length, more);
}

function memberOf(holder: unknown, key: string): unknown {
  const members = typeof holder === "object" && holder !== null ? holder : {};
  if (Object.hasOwn(members, key)) return (members as Record<string, unknown>)[key];
  const has = Array.isArray(members) ? sizeOf(members) : series(Object.keys(members), 30) || "no members";
  throw new InputError(`the report has no "${truncate(key, 80)}" there; that place has ${has}`);
}

const below = (pointer: string, key: string): string => `${pointer}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`;
const unescaped = (key: string): string => key.replaceAll("~1", "/").replaceAll("~0", "~");

/**
 * The length of a value's JSON. Counting stops once it is past every budget, since 50,000 stages are not worth
 * measuring.
 */
function lengthOf(value: unknown): number {
  if (typeof value !== "object" || value === null) return (JSON.stringify(value) ?? "").length;
  let length = 2;
  for (const key in value) {
    length += lengthOf(value[key as keyof typeof value]) + (Array.isArray(value) ? 1 : key.length + ENTRY_PUNCTUATION);
    if (length > DETAIL_BUDGET) break;
  }
  return length;
}

function sizeOf(value: unknown): string {
  if (typeof value === "string") return count(value.length, "character");
  return Array.isArray(value) ? count(value.length, "item") : count(Object.keys(value as object).length, "field");
}
