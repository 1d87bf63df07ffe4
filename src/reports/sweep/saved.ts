// Reads back the lines of a sweep. It asks only for the fields that a summary uses, so lines of any release open.

import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { count, number } from "../../core/format.js";
import { parseJson } from "../../core/json.js";
import { SCHEMA_VERSION } from "../../core/report.js";
import { CutOffError, type Entry, type File } from "../../io/entry.js";
import { readTrimmedLines } from "./text-lines.js";

const text = z.string();
const line = z.object({ schemaVersion: z.number(), source: text });
const errors = z.array(text);

const SAVED_LINE = z.discriminatedUnion("kind", [
  line.extend({
    kind: z.literal("sweep-run"),
    outcome: text,
    failure: z.object({ id: text.nullable(), title: text.nullable(), class: text.nullable() }).nullable(),
    timeMs: z.record(text, z.number().optional()),
    findings: z.array(z.object({ id: text, title: text, gainMs: z.number().nullable() })),
    errors,
  }),
  line.extend({
    kind: z.literal("sweep-table"),
    status: text,
    blocker: z.object({ check: text, summary: text }).nullable(),
    unhealthy: z.array(text),
    unsettled: z.array(text),
    waste: z
      .object({
        storedBytes: z.number(),
        reclaimableBytes: z.number(),
        extraFiles: z.number(),
        isEstimate: z.boolean(),
        findings: z.array(z.object({ id: text, title: text })),
      })
      .nullish(),
    upgrade: z
      .object({ release: text, findings: z.array(z.object({ id: text, effect: text, title: text })) })
      .optional(),
    errors,
  }),
  line.extend({ kind: z.literal("sweep-error"), fault: text, message: text }),
]);

export type SavedLine = z.infer<typeof SAVED_LINE>;

/** Checksums and `_SUCCESS`, which Spark leaves beside its part files. */
const NOT_A_PART = /(?:^|\/)[._]/;

/** The lines in a file, or in the files of a folder. What is skipped goes into `warnings`. */
export async function* savedLines(entry: Entry, warnings: string[]): AsyncGenerator<SavedLine> {
  if (entry.kind === "file") return yield* linesIn(entry, warnings);
  for await (const batch of entry.walk()) {
    for (const { path, file } of batch) if (!NOT_A_PART.test(path)) yield* linesIn(file, warnings);
  }
}

async function* linesIn(file: File, warnings: string[]): AsyncGenerator<SavedLine> {
  let [read, skipped] = [0, 0];
  try {
    for await (const json of readTrimmedLines(file)) {
      const saved = parsed(json, file);
      read++;
      if (saved) yield saved;
      else skipped++;
    }
  } catch (error) {
    if (!(error instanceof CutOffError)) throw error;
    warnings.push(`${error.message}. All before that was read.`);
  }
  if (skipped > 0) {
    warnings.push(`${file.location}: skipped ${number(skipped)} of ${count(read, "line")} as no line of a sweep.`);
  }
}

function parsed(json: string, file: File): SavedLine | undefined {
  const value = parseJson(json);
  if ((line.safeParse(value).data?.schemaVersion ?? 0) > SCHEMA_VERSION) {
    throw new InputError(`${file.location} was written by a later release of hudi-rca. Upgrade to read it.`);
  }
  return SAVED_LINE.safeParse(value).data;
}
