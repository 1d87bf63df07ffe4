import { z } from "zod";
import type { Report } from "../../core/report.js";
import type { OpenOptions } from "../../io/open.js";
import type { View } from "../../render/view.js";

type Arguments<Shape extends z.ZodRawShape> = z.infer<z.ZodObject<Shape>>;

// The optional arguments of tools, each with what it means to an agent.
export const flag = (meaning: string) => z.boolean().optional().describe(meaning);
export const text = (meaning: string) => z.string().optional().describe(meaning);
export const words = (meaning: string) => z.array(z.string()).optional().describe(meaning);

/** A library call and its view, as an agent sees them. */
export interface Tool<
  Input extends z.ZodRawShape = z.ZodRawShape,
  Focus extends z.ZodRawShape = z.ZodRawShape,
  R extends Report = Report,
> {
  name: string;
  description: string;
  /** The arguments that decide what is read. */
  input: Input;
  /** The arguments that only choose what the view shows. */
  focus?: Focus;
  run(input: Arguments<Input>, options: OpenOptions): R | Promise<R>;
  view(report: R, focus: Arguments<Focus>): View;
}

/** Checks a tool's parts against each other, and then forgets their types so that tools can share a list. */
export function defineTool<Input extends z.ZodRawShape, Focus extends z.ZodRawShape, R extends Report>(
  tool: Tool<Input, Focus, R>,
): Tool {
  return tool as unknown as Tool;
}
