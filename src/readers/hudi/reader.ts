import pLimit, { type LimitFunction } from "p-limit";
import { describeError } from "../../core/errors.js";
import { count } from "../../core/format.js";
import { type Entry, type File, type Folder, NotFoundError } from "../../io/entry.js";
import { Avro } from "./avro.js";

/** This many reads at a time hide the round trips to S3, and stay under the AWS SDK's 50 sockets. */
const REMOTE_READS = 32;
const LOCAL_READS = 4;
const MOST_WARNINGS = 20;

/**
 * All reading of one table goes through this. It limits the requests under way, lists each folder once, and turns
 * failures into warnings.
 */
export class Reader {
  readonly warnings: string[] = [];
  readonly avro = new Avro();
  readonly #warned = new Set<string>();
  readonly #listings = new Map<string, Promise<Entry[]>>();
  readonly #limit: LimitFunction;

  constructor(
    remote: boolean,
    readonly hasContent: boolean,
  ) {
    this.#limit = pLimit(remote ? REMOTE_READS : LOCAL_READS);
  }

  list(folder: Folder): Promise<Entry[]> {
    const listing = this.#listings.get(folder.location) ?? this.listOnce(folder);
    this.#listings.set(folder.location, listing);
    return listing;
  }

  /** Lists a folder without caching the result, for a folder that is too large to keep in memory. */
  listOnce(folder: Folder): Promise<Entry[]> {
    return this.#limit(() => folder.list());
  }

  async files(folder: Folder): Promise<File[]> {
    return (await this.list(folder)).filter((entry) => entry.kind === "file");
  }

  /** What `read` makes of a file, or `null` and a warning that names the file. `read` may not call this reader. */
  async attempt<T>(file: File, read: (file: File) => Promise<T>): Promise<T | null> {
    if (!this.hasContent) return null;
    try {
      return await this.#limit(read, file);
    } catch (error) {
      this.warnOf(file, error);
      return null;
    }
  }

  /**
   * Maps the items with a few concurrent loops. Queuing a promise for each of 100,000 instants would cost more than
   * reading them.
   */
  async map<T, R>(items: readonly T[], visit: (item: T) => Promise<R>): Promise<R[]> {
    const results = new Array<R>(items.length);
    const unvisited = items.entries();
    const loop = async (): Promise<void> => {
      for (const [index, item] of unvisited) results[index] = await visit(item);
    };
    await Promise.all(Array.from({ length: Math.min(this.#limit.concurrency, items.length) }, loop));
    return results;
  }

  warnOf({ location }: Entry, error: unknown): void {
    const message = describeError(error);
    if (error instanceof NotFoundError) this.warn(`${location} vanished; a writer may be at work`);
    else this.warn(message.startsWith(location) ? message : `${location} cannot be read: ${message}`);
  }

  warn(warning: string): void {
    if (this.#warned.has(warning)) return;
    const unshown = this.#warned.add(warning).size - MOST_WARNINGS;
    if (unshown <= 0) this.warnings.push(warning);
    else this.warnings[MOST_WARNINGS] = `${count(unshown, "more warning")} about this table's files`;
  }
}
