// Flags and parsers that several commands share.
import { type Command, InvalidArgumentError, Option } from "commander";
import { SYMPTOMS } from "../../catalog/patterns.js";

export const hudiVersionOption = (): Option =>
  new Option("--hudi-version <version>", "the job's Hudi release, where the inputs do not show it");

export const symptomOption = (): Option =>
  new Option("--symptom <what>", "what you see, when nothing throws").choices(SYMPTOMS);

/** Parses a flag that may be repeated. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function withWriterSettings(command: Command): Command {
  return command
    .option("--props <file>", "the writer's settings, which the table does not store")
    .option("--hoodie-conf <key=value>", "one more setting; may be repeated", repeated);
}

/** Parses a comma-separated flag that may be repeated. */
export const names = (list: string, earlier: string[] = []): string[] => [...earlier, ...list.split(",")];

export function positive(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(text);
}
