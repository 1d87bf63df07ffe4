import { groupBy, sum } from "../../core/collections.js";
import type { Fields } from "../../core/json.js";
import { MIB } from "../../core/units.js";
import type { File, Folder } from "../../io/entry.js";
import { logArchiveFiles, readLogArchive } from "./archive-log.js";
import { currentHistoryFiles, RowGroupCache, readLsmFile } from "./archive-lsm.js";
import type { Instant, State } from "./model.js";
import type { Reader } from "./reader.js";
import { type ArchivedTransition, InstantSet, instantKey, isCompleted, isWrite } from "./timeline.js";

/** A layout 1 archive up to this size stays in memory; of a larger one, each record is read again when asked for. */
const KEPT_BYTES = 96 * MIB;

/** By default, archival leaves this many cleans on the active timeline, and as many rollbacks and writes. */
const USUALLY_LEFT = 20;

/** The archived timeline, in whichever format its folder holds: the 1.0 betas mix formats and layouts. */
export class Archive {
  readonly #files = new Map<string, Promise<ArchivedTransition[]>>();
  readonly #content = new Map<string, ArchivedTransition["content"]>();
  readonly #groups = new RowGroupCache();

  constructor(
    private readonly folder: Folder,
    private readonly reader: Reader,
    private readonly active: () => Promise<Instant[]>,
    private readonly decoded?: () => Promise<ArchivedTransition[]>,
  ) {}

  async instants(since = ""): Promise<Instant[]> {
    const files = await this.reader.files(this.folder).catch((error) => {
      this.reader.warnOf(this.folder, error);
      return [];
    });
    const entries = this.decoded ? [await this.decoded()] : await this.#entriesIn(files, since);
    const instants = new InstantSet(true);
    for (const entry of entries.flat()) {
      instants.add(entry);
      this.#content.set(instantKey(entry), { ...this.#content.get(instantKey(entry)), ...entry.content });
    }
    return instants.sorted();
  }

  async record(instant: Instant, state: State): Promise<Fields | null> {
    return this.#content.get(instantKey(instant))?.[state]?.() ?? null;
  }

  async #entriesIn(files: File[], since: string): Promise<ArchivedTransition[][]> {
    const history = await currentHistoryFiles(files, this.reader, since);
    if (!history) return this.#readLogs(logArchiveFiles(files), since);
    return this.reader.map(history, (file) => this.#read(file, () => readLsmFile(file, this.reader, this.#groups)));
  }

  /**
   * Reads a layout 1 archive back to `since`. File names do not say which instants they hold, but writes, cleans and
   * rollbacks are each archived in order, so reading can stop once each has reached `since`.
   */
  async #readLogs(files: File[], since: string): Promise<ArchivedTransition[][]> {
    const keep = sum(files, (file) => file.size ?? 0) < KEPT_BYTES;
    const read = (file: File): Promise<ArchivedTransition[]> =>
      this.#read(file, () => readLogArchive(file, this.reader, keep));
    if (since === "") return this.reader.map(files, read);
    const entries: ArchivedTransition[][] = [];
    const unfinished = seriesToRead(await this.active(), since);
    for (const file of files.toReversed()) {
      const inFile = await read(file);
      entries.push(inFile);
      for (const entry of inFile) if (entry.time < since) unfinished.delete(archivalSeries(entry));
      if (unfinished.size === 0) break;
    }
    return entries.reverse();
  }

  #read(file: File, read: () => Promise<ArchivedTransition[]>): Promise<ArchivedTransition[]> {
    const entries = this.#files.get(file.name) ?? read();
    this.#files.set(file.name, entries);
    return entries;
  }
}

/** Layout 1 counts writes, cleans and rollbacks apart, so a clean can be archived long before an older write. */
const archivalSeries = (instant: Pick<Instant, "action">): string => (isWrite(instant) ? "write" : instant.action);

/**
 * Which of writes, cleans and rollbacks may have archived instants from `since` on. A series with too few active
 * instants has never been archived.
 */
function seriesToRead(active: Instant[], since: string): Set<string> {
  const completed = groupBy(active.filter(isCompleted), archivalSeries);
  // The writes range from archival's minimum to its maximum, which is seldom over twice that.
  const fewestLeft = Math.min(USUALLY_LEFT, (completed.get("write")?.length ?? 0) / 2);
  const services = ["clean", "rollback"].filter((series) => {
    const instants = completed.get(series) ?? [];
    return instants.length >= fewestLeft && (instants[0]?.time ?? "") >= since;
  });
  return new Set(["write", ...services]);
}
