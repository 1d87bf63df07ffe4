// What all commands share for output: the output flags, printing a report, and messages on stderr.
import { type Command, Option } from "commander";
import { lazy } from "../../core/data.js";
import type { Report } from "../../core/report.js";
import type { OpenOptions } from "../../io/open.js";
import { maskMessage, maskReport } from "../../privacy/exit.js";
import type { Redaction } from "../../privacy/redaction.js";
import { printable } from "../../render/printable.js";
import type { View } from "../../render/view.js";
import { printJson } from "./json.js";
import { Progress } from "./progress.js";

export const EXIT = { badInput: 2, unhealthy: 3, checkFailed: 4 } as const;

export interface OutputFlags {
  json?: boolean;
  markdown?: boolean;
  html?: string;
  redact?: boolean;
  verbose?: boolean;
}

const progress = new Progress();
/** Set by `--redact`. One process prints one output, so its report, warnings and errors share their tokens. */
let redaction: Redaction | undefined;

/** Adds a subcommand with the examples that every `--help` ends with. */
export function subcommand(parent: Command, nameAndArguments: string, summary: string, examples: string[]): Command {
  return parent
    .command(nameAndArguments)
    .description(summary)
    .addHelpText("after", `\nExamples:\n${examples.map((example) => `  hudi-rca ${example}`).join("\n")}`);
}

/** Adds a subcommand that prints a report, with the output flags that all of them share. */
export function reportCommand(parent: Command, nameAndArguments: string, summary: string, examples: string[]): Command {
  const options = [
    new Option("--json", "print the report as JSON"),
    new Option("--markdown", "print it as Markdown, for an issue or a chat").conflicts("json"),
    new Option("--html <file>", "also write it as one self-contained page"),
    new Option("-v, --verbose", "also show every check that was made, and how the verdict was reached"),
    new Option("--redact", "replace paths, hosts, users, literals and other private values with tokens"),
  ];
  const command = subcommand(parent, nameAndArguments, summary, examples);
  for (const option of options) command.addOption(option.helpGroup("Output:"));
  return command.hook("preAction", startRedaction).hook("preAction", refuseBadPage).hook("postAction", exitWhenPrinted);
}

/** Left to end by itself, Node would first finish V8's background work and take its heap apart. */
async function exitWhenPrinted(): Promise<void> {
  for (const stream of [process.stdout, process.stderr])
    await new Promise((done) => stream.write("", (error) => error ?? done(null)));
  process.exit();
}

async function startRedaction(command: Command): Promise<void> {
  if (!command.opts<OutputFlags>().redact) return;
  redaction = new (await import("../../privacy/redaction.js")).Redaction();
  redaction.learnLocations(command.args);
}

/**
 * Refuses an `--html` path that must not be written, before anything is read. Every other argument or flag is treated
 * as a possible input.
 */
async function refuseBadPage(command: Command): Promise<void> {
  const { html, ...flags } = command.opts<OutputFlags>();
  if (html === undefined) return;
  const inputs = [command.args, Object.values(flags)].flat(2).filter((value) => typeof value === "string");
  (await import("./files.js")).checkOutput({ path: html, kind: "page", inputs });
}

/** Prints a report in the form that the flags ask for. Its view is loaded only when a person will read it. */
export async function emit<R extends Report, Flags extends OutputFlags>(
  original: R,
  flags: Flags,
  loadView: () => Promise<{ view(report: R, flags: Flags): View }>,
): Promise<void> {
  progress.clear();
  const masked = maskReport(original);
  const report = redaction?.report(masked) ?? masked;
  const view = lazy(async () => (await loadView()).view(report, flags));
  if (flags.html !== undefined) await writePage(flags.html, report, await view());
  if (flags.json) await printJson(report, process.stdout);
  else process.stdout.write(await drawn(await view(), flags));
  for (const warning of report.warnings) toStderr(`warning: ${warning}`);
  if (flags.html !== undefined) say(`Wrote ${flags.html}`);
}

async function writePage(path: string, report: Report, view: View): Promise<void> {
  const { renderHtml } = await import("../../render/html/page.js");
  const { writeOutput } = await import("./files.js");
  writeOutput({ path, kind: "page", inputs: [] }, renderHtml(report, view));
}

async function drawn(view: View, { markdown }: OutputFlags): Promise<string> {
  if (markdown) return (await import("../../render/markdown.js")).renderMarkdown(view);
  const { renderTerminal } = await import("../../render/terminal/render.js");
  const { isTTY, columns } = process.stdout;
  const width = Math.max(40, columns || Number(process.env.COLUMNS) || 120);
  // `hasColors` honours NO_COLOR, FORCE_COLOR and TERM=dumb.
  return renderTerminal(view, { width, colour: Boolean(isTTY) && process.stdout.hasColors() });
}

/** Writes a line to stderr, masked, and redacted if that was asked for. */
export function say(line: string): void {
  toStderr(redaction?.text(line) ?? maskMessage(line));
}

function toStderr(line: string): void {
  progress.clear();
  process.stderr.write(`${printable(line)}\n`);
}

/** The options to pass to every library call that reads input. */
export function reading(): OpenOptions {
  const shown: OpenOptions = { onProgress: (done, total) => progress.update(done, total) };
  return { ...(process.stderr.isTTY && shown), ...redaction?.options };
}
