// One step of a sweep, which runs in a worker. Visiting an event log or a table gives its line. Visiting any other
// folder gives the locations inside it.
import { lazy } from "../../core/data.js";
import { describeError, InputError } from "../../core/errors.js";
import type { Report } from "../../core/report.js";
import type { Evidence } from "../../evidence/evidence.js";
import { gatherEventLog } from "../../evidence/gather.js";
import type { Entry, File, Folder } from "../../io/entry.js";
import { type OpenOptions, open } from "../../io/open.js";
import { folderFromFiles, isInMemoryFolder } from "../../io/tree.js";
import { libraryCall } from "../../privacy/exit.js";
import { isTable, openTable } from "../../readers/hudi/table.js";
import { type EventLog, findEventLogs, isEventLog, isPartName, NEVER_A_LOG } from "../../readers/spark/layout.js";
import { diagnoseEvidence } from "../diagnose/diagnose.js";
import { assessHealth } from "../table/health/assess.js";
import { assessUpgrade } from "../upgrade/assess.js";
import type { UpgradeReport } from "../upgrade/report.js";
import { errorLine, runLine, type SweepLine, tableLine } from "./line.js";

export interface VisitOptions {
  /** Look for one kind alone. With `tables`, no file outside a table is opened. */
  only?: "logs" | "tables" | undefined;
  /** As for `table health`: take every table's writer to run on default settings. */
  applyAllDefaults?: boolean | undefined;
  /** A Hudi release. Each table's line then also says what an upgrade to it would do. */
  upgradeTo?: string | undefined;
  roots?: readonly string[] | undefined;
}

type Options = VisitOptions & Pick<OpenOptions, "onProgress">;

export interface SweepTarget {
  location: string;
  /** Whether the user gave it. Then it must be a log or a table, or hold one. */
  named: boolean;
}

export interface Visited {
  lines: SweepLine[];
  /** The locations to visit next. */
  below: string[];
}

export interface Redactor {
  learn(evidence: Evidence): Promise<void>;
  report<R extends Report>(report: R): R;
}

/** Spark's application ids on YARN, standalone, local and Kubernetes. Such a file that is no log is a damaged one. */
const LOG_NAME =
  /^(?:application_\d+|app-\d+|local|spark-application|spark)[_-][\da-f]{4,}(?:_\d+)?(?:\.(?:lz4|lzf|snappy|zstd|gz))?$/;
const NEVER_ENTERED = /^\.|^(?:__MACOSX|node_modules)$/;

/** Error lines are left unredacted, since the sweep adds others of its own and redacts them all. */
export async function visit({ location, named }: SweepTarget, options: Options, redactor?: Redactor): Promise<Visited> {
  const visitor = new Visitor(options, redactor);
  await visitor.attempt(location, async () => visitor.enter(await open(location, options), named));
  return visitor.visited;
}

class Visitor {
  readonly visited: Visited = { lines: [], below: [] };

  constructor(
    readonly options: Options,
    readonly redactor?: Redactor,
  ) {}

  async attempt(source: string, read: () => Promise<void>): Promise<void> {
    this.options.onProgress?.(0, null);
    try {
      await read();
    } catch (error) {
      this.visited.lines.push(errorLine(source, error instanceof InputError ? "input" : "tool", describeError(error)));
    }
  }

  enter(entry: Entry, named: boolean): Promise<void> {
    return entry.kind === "folder" ? this.#folder(entry) : this.#file(entry, named);
  }

  async #file(file: File, named: boolean): Promise<void> {
    if (await isEventLog(file)) return this.#run(file);
    // A file that the user named may be a listing of a table's files.
    if (named && (await this.#table(file))) return;
    if (named || LOG_NAME.test(file.name)) await this.#run(file);
  }

  async #folder(folder: Folder): Promise<void> {
    const children = await folder.list();
    const mayBeTable = children.some(({ name }) => name === ".hoodie" || name === "hoodie.properties");
    if (mayBeTable && (await this.#table(folder))) return;

    const wanted = children.filter((child) => this.#isWanted(child));
    const isPart = (child: Entry): child is File => child.kind === "file" && isPartName(child.name);
    const parts = wanted.filter(isPart).map((file) => ({ path: file.name, file }));
    await this.attempt(folder.location, async () => {
      for (const log of await findEventLogs(folderFromFiles(folder.location, parts))) {
        await this.attempt(log.location, () => this.#run(log));
      }
    });
    for (const child of wanted.filter((other) => !isPart(other))) {
      // Another worker would have to unpack the archive again.
      if (isInMemoryFolder(folder)) await this.attempt(child.location, () => this.enter(child, false));
      else this.visited.below.push(child.kind === "folder" && child.remote ? `${child.location}/` : child.location);
    }
  }

  #isWanted(entry: Entry): boolean {
    if (entry.kind === "folder") return !entry.isLink && !NEVER_ENTERED.test(entry.name);
    if (this.options.only === "tables" || NEVER_A_LOG.test(entry.name)) return false;
    // A link to a pipe has no size either, and opening it would block.
    return entry.size !== 0 || isPartName(entry.name);
  }

  async #run(log: File | EventLog): Promise<void> {
    if (this.options.only === "tables") return;
    const diagnose = libraryCall(async () => {
      const evidence = await gatherEventLog(log, this.options);
      await this.redactor?.learn(evidence);
      return diagnoseEvidence(evidence);
    });
    this.#add(runLine, log.location, await diagnose());
  }

  /** Adds the entry's line if it is a table, and returns whether it is one. */
  async #table(entry: Entry): Promise<boolean> {
    if (!(await isTable(entry))) return false;
    const { only, applyAllDefaults, upgradeTo } = this.options;
    if (only === "logs") return true;
    const table = lazy(() => openTable(entry));
    const checkHealth = libraryCall(async () => assessHealth(await table(), { now: Date.now(), applyAllDefaults }));
    const checkUpgrade = libraryCall(async (target: string) => assessUpgrade(await table(), { target }));
    const health = await checkHealth();
    let upgrade: UpgradeReport | undefined;
    // A table whose properties are lost still gets its line, and an error line says why it has no `upgrade`.
    if (upgradeTo) {
      await this.attempt(entry.location, async () => {
        const report = await checkUpgrade(upgradeTo);
        upgrade = this.redactor?.report(report) ?? report;
      });
    }
    this.#add((source, report) => tableLine(source, report, upgrade), entry.location, health);
    return true;
  }

  /**
   * Adds a line for a report. The whole report is redacted first, before the line shortens its texts. Then the line is
   * redacted too, because it adds the source.
   */
  #add<R extends Report>(lineOf: (source: string, report: R) => SweepLine, source: string, report: R): void {
    const { redactor } = this;
    this.visited.lines.push(
      redactor ? redactor.report(lineOf(source, redactor.report(report))) : lineOf(source, report),
    );
  }
}
