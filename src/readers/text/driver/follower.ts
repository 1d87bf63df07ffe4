// Follows what a driver does through its log, by the lines that `signs.ts` lists.
import { sum, unique } from "../../../core/collections.js";
import { InputError } from "../../../core/errors.js";
import { number, truncate } from "../../../core/format.js";
import { SECOND } from "../../../core/units.js";
import { isLogLine, parseLogTime } from "../log/line.js";
import type { Cue, LogChunk } from "../log/scan.js";
import { Interruption } from "./interruption.js";
import type { DriverLog, LoggedWrite, Passage, StageMark, TimedLine } from "./model.js";
import { checkpointIn, Rounds } from "./rounds.js";
import { INSTANT_FILE, RESUME, STEP_SIGNS, type StepSign, WAIT_SIGNS, type WaitSign } from "./signs.js";

type Begun = Pick<Passage, "activity" | "words" | "from">;
/** The lists that grow with the log. */
type Marks = Pick<DriverLog, "steps" | "waits" | "stages" | "writes" | "fullSyncs">;

const LONGEST_TEXT = 300;
/** How far back a commit is looked for among the writes that began. */
const CONCURRENT_WRITES = 64;
/** The most steps, waits, stages, writes and rounds that are kept. A GB of log has about 300,000. */
const MOST_MARKS = 2_000_000;
const OUTSIDE_A_WRITE = new Set([undefined, "start-up", "idle", "source"]);

/** Copies the text. A slice of a string would keep the whole block that it came from in memory. */
const kept = (text: string): string => Buffer.from(truncate(text.trim(), LONGEST_TEXT)).toString();

export class Follower {
  readonly #marks: Marks = { steps: [], waits: [], stages: [], writes: [], fullSyncs: [] };
  readonly #rounds = new Rounds();
  readonly #interruption = new Interruption();
  readonly #waiting = new Map<WaitSign, Begun[]>(WAIT_SIGNS.map((sign) => [sign, []]));
  readonly #instants = new Set<string>();
  #step: Begun | undefined;
  #beforeMetadata: Begun | undefined;
  #write: LoggedWrite | undefined;
  #first: TimedLine | undefined;
  #last: TimedLine | undefined;
  #stopping: TimedLine | undefined;
  #latestTime: number | undefined;
  /** The line of the last commit. */
  #progressed = 0;
  #hasMillis = false;
  #isFull = false;
  #lockOwner: DriverLog["lockOwner"] = null;
  #asyncService: TimedLine | null = null;
  #fairPools: TimedLine | null = null;
  /** The base path of the data table that was opened last. */
  #table: string | null = null;

  readonly cues: Cue[] = [
    ...unique(STEP_SIGNS.flatMap(({ words }) => words)).map((word) => {
      const signs = STEP_SIGNS.filter(({ words }) => words.includes(word));
      return this.#on([word], (at, text) => {
        const sign = signs.find(({ only }) => only?.test(text) ?? true);
        if (sign) this.#follow(sign, word, at);
      });
    }),
    ...WAIT_SIGNS.flatMap((sign) => [
      this.#on(sign.closes, (at) => this.#endWait(sign, at)),
      ...sign.opens.map((words) =>
        this.#on([words], (from) => this.#waiting.get(sign)?.push({ activity: sign.activity, words, from })),
      ),
    ]),
    this.#on(["Submitting ResultStage", "Submitting ShuffleMapStage"], (at, text) =>
      this.#addStage(at, text, "submitted"),
    ),
    this.#on(["finished in ", "failed in "], (at, text) => this.#addStage(at, text, "completed")),
    this.#on(["Creating a new instant"], (at, text) => this.#beginWrite(at, text)),
    this.#on(INSTANT_FILE, (at, text) => this.#noteInstantFile(at, text)),
    this.#on(["metadata for "], (_, text) => this.#noteType(text)),
    this.#on(["Closing write client", "Is Async Compaction Enabled", "less than min sync interval"], (at) =>
      this.#endWrite(at),
    ),
    this.#on(["Checkpoint to resume from"], (at, text) => this.#beginRound(at, text)),
    this.#on(["No new data, source checkpoint"], (at) => this.#rounds.end(at, "no-new-data")),
    this.#on(["successful!"], (at) => this.#rounds.end(at, "committed")),
    { words: ["table properties from"], accept: (text) => this.#noteTable(text) },
    this.#on(["Created pool", "Created default pool", "Spark scheduling config file"], (at) => {
      this.#fairPools ??= at;
    }),
    ...this.#interruption.cues,
    this.#on(["Sync all partitions given"], (at) => this.#marks.fullSyncs.push(at)),
    this.#on(["SyncTool class"], (at, text) => this.#addTimedSync(at, text)),
    this.#on(["Current lock owner information"], (at, text) => {
      const owner = /owner information ?: ?(\S.*)/.exec(text)?.[1];
      if (owner) this.#lockOwner = { ...at, text: kept(owner) };
    }),
    this.#on(["Starting Compaction for instant", "Starting clustering for instant"], (at) => {
      this.#asyncService ??= at;
    }),
    this.#on(["SparkContext is stopping", "Invoking stop() from shutdown hook", "Shutdown hook called"], (at) => {
      this.#stopping ??= at;
    }),
    this.#on(["Running Spark version"], () => {
      this.#stopping = undefined;
    }),
  ];

  /** Finds the log's first and last timestamps. */
  readonly noteEdges = ({ text, lines }: LogChunk): void => {
    const lists = [...Object.values(this.#marks), this.#rounds.list, ...this.#waiting.values()];
    this.#isFull ||= sum(lists, ({ length }) => length) + this.#instants.size > MOST_MARKS;
    const markAt = (start: number): TimedLine | undefined => {
      const time = isLogLine(text, start) ? parseLogTime(text.slice(start, start + LONGEST_TEXT)) : null;
      return time === null ? undefined : { time, line: lines.lineAt(start) };
    };
    for (let start = 0; !this.#first && start >= 0; start = text.indexOf("\n", start) + 1 || -1) {
      this.#first = markAt(start);
    }
    let last: TimedLine | undefined;
    for (let start = text.length; this.#first && !last && start > 0; ) {
      start = lines.startAt(start - 1);
      last = markAt(start);
    }
    // Time can run backwards, when a clock is set back or logs are joined in the wrong order.
    if (last) this.#last = { ...last, time: Math.max(last.time, this.#first?.time ?? 0) };
  };

  /** `null` for a text with no timestamp. Too long a log is an `InputError`. */
  finish(source: string): DriverLog | null {
    if (this.#isFull) {
      throw new InputError(
        `${source} shows more than ${number(MOST_MARKS)} steps of a driver. Give its end: tail -c 1G`,
      );
    }
    const [first, last] = [this.#first, this.#last];
    if (!first || !last) return null;
    const open = this.#stopping === undefined;
    if (this.#step && open) this.#marks.steps.push({ ...this.#step, to: last, open });
    this.#endWrite(this.#stopping ?? last);
    // A wait that the job got past ended in an exception, at a time that the log does not show.
    for (const wait of [...this.#waiting.values()].flat()) {
      const to = this.#stopping ?? last;
      if (wait.from.line > this.#progressed && wait.from.line <= to.line) this.#marks.waits.push({ ...wait, to, open });
    }
    return {
      source,
      first,
      last,
      resolution: this.#hasMillis ? 1 : SECOND,
      stopped: !open,
      interruptedLine: this.#interruption.line,
      ...this.#marks,
      waits: this.#rounds.withIdleSpells(this.#marks.waits),
      rounds: this.#rounds.list,
      fairPools: this.#fairPools,
      lockOwner: this.#lockOwner,
      asyncService: this.#asyncService,
    };
  }

  /** A line of an exception has no timestamp, and takes the latest. */
  #on(words: string[], take: (at: TimedLine, text: string) => void): Cue {
    const accept = (text: string, line: number): void => {
      if (this.#isFull) return;
      const time = parseLogTime(text) ?? this.#latestTime;
      if (time === undefined) return;
      this.#latestTime = time;
      this.#hasMillis ||= time % SECOND !== 0;
      take({ line, time }, text);
    };
    return { words, accept };
  }

  get #inMetadata(): boolean {
    return this.#step?.activity.startsWith("metadata-") ?? false;
  }

  #follow({ begins, shared, between }: StepSign, words: string, at: TimedLine): void {
    const [current, inMetadata] = [this.#step, this.#inMetadata];
    if (shared && inMetadata) return;
    if (between && !OUTSIDE_A_WRITE.has(current?.activity)) return;
    if (begins === current?.activity || (begins === RESUME && !inMetadata)) return;
    if (current && at.time > current.from.time) this.#marks.steps.push({ ...current, to: at, open: false });
    const next = begins === null ? undefined : { activity: begins, words: words.trim(), from: at };
    this.#step = begins === RESUME ? this.#beforeMetadata && { ...this.#beforeMetadata, from: at } : next;
    if (!inMetadata) this.#beforeMetadata = current;
  }

  /** The log does not name threads, so the latest wait is taken to end first. The time covered is the same either way. */
  #endWait(sign: WaitSign, to: TimedLine): void {
    const wait = this.#waiting.get(sign)?.pop();
    if (wait && to.time > wait.from.time) this.#marks.waits.push({ ...wait, to, open: false });
  }

  /** HoodieStreamer logs nothing before a sync, and its length after it. */
  #addTimedSync(to: TimedLine, text: string): void {
    const [, seconds = 0, millis = 0] = / and took (\d{1,6}) s (\d{1,3}) ms/.exec(text) ?? [];
    const from = { ...to, time: to.time - Number(seconds) * SECOND - Number(millis) };
    this.#marks.waits.push({ activity: "catalog-sync", words: "SyncTool class", from, to, open: false });
  }

  #addStage({ line, time }: TimedLine, text: string, edge: StageMark["edge"]): void {
    const id = /(?:Result|ShuffleMap)Stage (\d+) \(/.exec(text)?.[1];
    if (id) this.#marks.stages.push({ line, time, id: Number(id), edge });
  }

  /** The metadata table's instants repeat the data table's. */
  #beginWrite(at: TimedLine, text: string): void {
    const instant = /\[==>([12]\d{13,16})__(?:delta|replace)?commit__REQUESTED/.exec(text)?.[1];
    if (!instant || this.#inMetadata || this.#instants.has(instant)) return;
    this.#endWrite(at);
    this.#write = { instant: kept(instant), type: null, from: at, to: at, committed: false };
    this.#instants.add(this.#write.instant);
    this.#marks.writes.push(this.#write);
  }

  #endWrite(at: TimedLine): void {
    if (this.#write) this.#write.to = at;
    this.#write = undefined;
  }

  #noteType(text: string): void {
    const type = /Creating +metadata for ([A-Z_]+)/.exec(text)?.[1];
    if (type && this.#write && !this.#inMetadata) this.#write.type ??= kept(type.toLowerCase());
  }

  #noteInstantFile(at: TimedLine, text: string): void {
    const [, instant, suffix = ""] = /\/(\d{14,17})(?:_\d+)?\.([a-z.]+)\s*$/.exec(text) ?? [];
    if (!instant || text.includes("/.hoodie/metadata/")) return;
    if (suffix.startsWith("compaction")) this.#instants.add(kept(instant));
    if (!suffix.endsWith("commit")) return;
    this.#progressed = at.line;
    const write = this.#marks.writes.slice(-CONCURRENT_WRITES).find((each) => each.instant === instant);
    if (write) write.committed = true;
  }

  #noteTable(text: string): void {
    const path = /from (\S+?)\/\.hoodie\/hoodie\.properties/.exec(text)?.[1];
    if (path && path !== this.#table && !path.includes("/.hoodie/")) this.#table = kept(path);
  }

  #beginRound(at: TimedLine, text: string): void {
    const checkpoint = checkpointIn(text);
    this.#endWrite(at);
    this.#rounds.begin(at, checkpoint && kept(checkpoint), this.#table);
  }
}
