// Validates one signature of a pattern in catalog/patterns.
import { z } from "zod";
import { CATEGORIES, CONFIDENCES, type Signature } from "../src/catalog/patterns.js";
import { PHASES } from "../src/core/phase.js";
import { countAttempts } from "./backtracking.js";
import { findCues } from "./cues.js";

/** Enough for two open-ended parts, such as a path and a message, and too few for three. */
const MOST_ATTEMPTS = 100_000;

const text = z.string().min(1);

const expression = text.refine(
  (source) => countAttempts(source) <= MOST_ATTEMPTS,
  "this can backtrack badly: bound each repetition, as in \\S{1,200}, repeat no group, and let at most two repetitions overlap with what follows them",
);

export function namesGroup({ message, context }: Pick<Signature, "message" | "context">, name: string): boolean {
  return `${message} ${context}`.includes(`(?<${name}>`);
}

export const signature = z
  .strictObject({
    class: z
      .string()
      .regex(/^[\w|]+$/)
      .optional(),
    message: expression.optional(),
    frame: expression.optional(),
    context: expression.optional(),
    unless: expression.optional(),
    causedBy: expression.optional(),
    phases: z.array(z.enum(PHASES)).optional(),
    alone: z.boolean().optional(),
    rank: z.enum(["fallback", "candidate"]).optional(),
    variant: text.optional(),
    says: text.optional(),
    category: z.enum(CATEGORIES).optional(),
    confidence: z.enum(CONFIDENCES).optional(),
  })
  .refine((given) => given.class ?? given.message, "give a class or a message")
  .refine(
    (given) => [...(given.says ?? "").matchAll(/\{(\w+)\}/g)].every(([, name = ""]) => namesGroup(given, name)),
    "a slot of `says` has no named group",
  )
  .transform((given) => ({ ...given, cues: findCues(given.message ?? "") }));
