// The entry point of `--redact`. It learns the private values from the evidence, and then replaces them in a report.

import { describeError } from "../core/errors.js";
import type { Report } from "../core/report.js";
import type { Evidence } from "../evidence/evidence.js";
import type { GatherOptions } from "../evidence/gather.js";
import { learnFields, redactFields } from "./fields.js";
import { Names } from "./names.js";
import { redactHost, redactPath } from "./paths.js";
import { redactSchema } from "./schemas.js";
import { redactSetting } from "./settings.js";
import { redactProse } from "./text.js";
import { hasPublicShape } from "./vocabulary.js";

/** The redaction of one output. Within it, equal values get equal tokens; no two redactions share a token. */
export class Redaction {
  readonly names: Names;
  /** Pass these to a library call, so that its report is redacted with what all its evidence shows. */
  readonly options: GatherOptions = { onEvidence: (evidence) => this.learn(evidence) };

  /** Processes that write one output together share a `salt`, which has to be random. */
  constructor(salt?: string) {
    this.names = new Names(salt);
  }

  async learn({ runs, tables, driverLogs: _, ...texts }: Evidence): Promise<void> {
    const { names } = this;
    const learnSettings = (settings: Iterable<[string, string]>): void => {
      for (const [key, value] of settings) redactSetting(names, key, value);
    };
    for (const { table } of tables) {
      names.isDefaultPartitionHudis ||= (table.properties.version ?? 5) < 5;
      learnSettings(table.properties.values);
      redactSchema(names, (await table.schema())?.schema ?? "");
    }
    for (const { run } of runs) {
      names.token("user", run.application.user ?? "");
      names.token("app", run.application.name ?? "");
      for (const { host } of run.executors) redactHost(names, host ?? "");
      learnSettings(Object.entries(run.environment.spark));
    }
    learnFields(names, texts);
  }

  /** Learns the paths that were typed, which an error can name without a slash. */
  learnLocations(locations: string[]): void {
    for (const location of locations) if (!hasPublicShape(location)) redactPath(this.names, location);
  }

  /**
   * Redacts a report. Two kinds are returned as they are: `explain` reads no evidence, and a bundle's report is already
   * redacted when it is made.
   */
  report<R extends Report>(report: R): R {
    return ["explanation", "bundle"].includes(report.kind) ? report : redactFields(this.names, report);
  }

  /** Redacts a warning or an error message of this program. */
  text(text: string): string {
    return redactProse(this.names, text);
  }
}

/** Runs a library call and redacts its report, or the message of its error: `redacted((options) => diagnose(inputs, options))`. */
export async function redacted<R extends Report>(call: (options: GatherOptions) => R | Promise<R>): Promise<R> {
  const redaction = new Redaction();
  try {
    return redaction.report(await call(redaction.options));
  } catch (error) {
    if (error instanceof Error)
      Object.assign(error, { message: redaction.text(describeError(error)), stack: undefined, cause: undefined });
    throw error;
  }
}
