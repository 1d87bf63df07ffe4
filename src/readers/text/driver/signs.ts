// The lines that Spark and Hudi log at level INFO as the driver moves on. They are known by their messages alone,
// because loggers are renamed between releases and layouts differ between vendors.

/** Goes back to what the driver did before it turned to the metadata table. */
export const RESUME = "resume";

export interface StepSign {
  words: string[];
  /** The line must also match this. */
  only?: RegExp;
  /** An id of `driverActivities`, or `null` where the line ends a step and shows no next one. */
  begins: string | null;
  /** The metadata table's write client logs it too, so it says nothing while that table is being written. */
  shared?: true;
  /** It counts only outside a write: services and the metadata table start clients of their own. */
  between?: true;
}

export const INSTANT_FILE = ["file for toInstant"];

/** The first that fits a line is taken. */
export const STEP_SIGNS: StepSign[] = [
  { words: ["Running Spark version"], begins: "start-up" },
  { words: ["Initialized BlockManager"], only: /\(driver,/, begins: null, between: true },
  { words: ["Checkpoint to resume from"], begins: "source" },
  { words: ["No new data, source checkpoint"], begins: null },
  { words: ["Streaming query made progress"], begins: "idle", between: true },
  { words: ["Committed offsets for batch"], begins: null, between: true },
  {
    words: ["Overriding hostIp", "Timeline Server already running", "Embedded Timeline Server is disabled"],
    begins: "table-setup",
    between: true,
  },
  { words: ["Setting up new Hoodie Write Client"], begins: "table-setup" },
  { words: ["Creating a new instant"], only: /commit__REQUESTED/, begins: "table-setup", between: true },
  { words: ["Begin rollback of instant"], begins: "rollback", shared: true },
  { words: ["Async clean service will not start", "Starting async clean service"], begins: "write", shared: true },
  { words: ["Committing "], only: /Committing \d+ action/, begins: "commit", shared: true },
  { words: ["Committed "], only: /Committed \d+\s*$/, begins: null, shared: true },

  // From 1.1 the metadata table's instant opens before the data is written, and the write then goes on.
  { words: ["being applied to metadata table", "All the table services operations on MDT"], begins: RESUME },
  { words: ["Compaction is scheduled for timestamp"], begins: "metadata-compaction" },
  { words: INSTANT_FILE, only: /\/\.hoodie\/metadata\/.*compaction\.inflight/, begins: "metadata-compaction" },
  { words: INSTANT_FILE, only: /\/\.hoodie\/metadata\//, begins: "metadata-table" },
  {
    words: ["Async metadata indexing disabled", "Initializing MDT partition", "being applied to MDT"],
    begins: "metadata-table",
  },
  { words: ["Updating at "], only: /Updating at \d+ from /, begins: "metadata-table" },

  { words: INSTANT_FILE, only: /\.(?:clean|rollback|restore|savepoint|indexing)\s*$/, begins: null },
  { words: INSTANT_FILE, only: /\.clean\.inflight/, begins: "clean" },
  { words: INSTANT_FILE, only: /\.rollback\.inflight/, begins: "rollback" },
  { words: INSTANT_FILE, only: /compaction\.inflight/, begins: "compaction" },
  { words: INSTANT_FILE, only: /\d\.(?:(?:delta)?commit\.)?inflight/, begins: "write" },
  { words: INSTANT_FILE, only: /commit\s*$/, begins: "commit" },

  { words: ["Start to clean synchronously"], begins: "clean" },
  { words: ["Cleaner started"], begins: "clean", shared: true },
  { words: ["No earliest commit to retain", "Nothing to clean here"], begins: null, shared: true },
  { words: ["Start to archive synchronously"], begins: "archive" },
  { words: ["Archiving instants", "Archiving and deleting instants"], begins: "archive", shared: true },
  {
    words: ["No Instants to archive", "Scheduling compaction at", "Scheduling clustering at"],
    begins: null,
    shared: true,
  },
  {
    words: ["Generating compaction plan", "Looking for files to compact", "Generating clustering plan"],
    begins: "service-plan",
    shared: true,
  },
  {
    words: ["compaction operations are retrieved", "No operations are retrieved", "No data available to cluster"],
    begins: null,
    shared: true,
  },
  { words: ["Starting clustering at"], begins: "clustering" },
  { words: ["Compacted successfully on", "Clustering successfully on"], begins: null, shared: true },

  { words: ["successful!"], only: /Commit \d+ successful!/, begins: null },
  { words: ["Closing write client"], begins: null },
  { words: ["Stopping Timeline service"], begins: null, shared: true },
  { words: ["SparkContext is stopping", "Invoking stop() from shutdown hook"], begins: "shutdown" },
  { words: ["Successfully stopped SparkContext"], begins: null },
];

/** What a thread waits for between two lines of its own, whatever other threads log meanwhile. */
export interface WaitSign {
  activity: string;
  opens: string[];
  closes: string[];
}

/** Where waits overlap, the earlier in this list is the reason for the later. */
export const WAIT_SIGNS: WaitSign[] = [
  {
    activity: "lock",
    opens: ["Transaction starting for", "State change starting for"],
    closes: [
      "Transaction started for",
      "State change started for",
      "Unable to acquire lock",
      "Still failed to acquire lock",
    ],
  },
  // 1.0 also takes the lock to make an instant's time.
  {
    activity: "lock",
    opens: ["LockProvider for TimeGenerator"],
    closes: ["connection of the timeGenerator lock", "Still failed to acquire timeGenerator"],
  },
  // The data source does nothing between these two lines but sync, so a tool that logs nothing is seen too.
  {
    activity: "catalog-sync",
    opens: ["Clustering Scheduled is"],
    closes: ["Is Async Compaction Enabled", "Could not sync using the meta sync class"],
  },
  {
    activity: "catalog-sync",
    opens: ["Trying to sync hoodie table"],
    closes: ["Sync complete for", "Got runtime exception when hive syncing"],
  },
  {
    activity: "idle",
    opens: ["less than min sync interval"],
    closes: ["Checkpoint to resume from", "Delta Sync shutdown"],
  },
  { activity: "service-wait", opens: ["Async cleaner has been spawned"], closes: ["Async cleaner has finished"] },
  { activity: "service-wait", opens: ["Async archiver has been spawned"], closes: ["Async archiver has finished"] },
  {
    activity: "service-wait",
    opens: ["Enqueuing new pending compaction instant"],
    closes: ["less than min sync interval", "Checkpoint to resume from", "Delta Sync shutdown"],
  },
];

/** Steps that go on until the log says otherwise, and that take in too much to explain a gap. */
export const TOO_BROAD = new Set(["write"]);
