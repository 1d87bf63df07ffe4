import { mkdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { assessHealth } from "../../src/reports/table/health/assess.js";
import { instantTime } from "./generated-table.js";
import { scratch } from "./scratch.js";
import { tableAt } from "./tables.js";

export const MINUTE = 60_000;
const COMPLETES_AS = { compaction: "commit", clustering: "replacecommit" };

/** Builds a small table one step at a time, a minute apart. Records are JSON, which the reader takes for any of them. */
export class History {
  now = Date.UTC(2026, 0, 1);
  root = scratch();
  writes = [];
  #bases = new Map();
  #logs = 0;

  constructor({ version = 6, mor = false, metadata = false, partitions = "files" } = {}) {
    Object.assign(this, { version, mor, metadata });
    const common = `hoodie.table.version=${version}\nhoodie.timeline.layout.version=${version < 8 ? 1 : 2}\n`;
    const type = `hoodie.table.type=${mor ? "MERGE_ON_READ" : "COPY_ON_WRITE"}\n`;
    const listed = metadata ? `hoodie.table.metadata.partitions=${partitions}\n` : "";
    this.put(".hoodie/hoodie.properties", `hoodie.table.name=t\n${common}${type}${listed}`);
    if (!metadata) return;
    this.put(
      ".hoodie/metadata/.hoodie/hoodie.properties",
      `hoodie.table.name=m\n${common}hoodie.table.type=MERGE_ON_READ\n`,
    );
    this.#instant("00000000000000010", "deltacommit", { inMetadata: true });
  }

  put(path, content = "", modified = this.now) {
    const file = join(this.root, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content));
    utimesSync(file, modified / 1000, modified / 1000);
    return file;
  }

  remove(path) {
    rmSync(join(this.root, path), { recursive: true });
  }

  wait(minutes) {
    this.now += minutes * MINUTE;
    return this;
  }

  tick() {
    return instantTime(this.wait(1).now);
  }

  /** Updates one file group: with a log if the table is merge-on-read and has the group, and else with a base file. */
  write({ group = "a", partition = "p", synced = true, extra = {}, records = 1, operation = "UPSERT" } = {}) {
    const time = this.tick();
    const stat = this.#file(time, partition, group, this.mor && this.#bases.has(`${partition}/${group}`));
    const stats = { [partition]: [{ ...stat, numInserts: records }] };
    this.#commit(
      time,
      this.mor ? "deltacommit" : "commit",
      { operationType: operation, partitionToWriteStats: stats, extraMetadata: extra },
      synced,
    );
    return time;
  }

  times(count, step = () => this.write()) {
    for (let index = 0; index < count; index++) step(index);
    return this;
  }

  /** Writes that each make a new file group. */
  append(count) {
    return this.times(count, () => this.write({ group: `g${this.writes.length}` }));
  }

  compact() {
    const time = this.tick();
    this.#commit(time, "compaction", { partitionToWriteStats: { p: [this.#file(time, "p", "a", false)] } }, true);
    return this;
  }

  replace(fileIds = []) {
    const time = this.tick();
    this.#commit(
      time,
      "replacecommit",
      { operationType: "INSERT_OVERWRITE", partitionToReplaceFileIds: { p: fileIds } },
      true,
    );
    return time;
  }

  compactMetadata() {
    this.#instant(this.tick(), "compaction", { inMetadata: true });
    return this;
  }

  clean(retained, policy = "KEEP_LATEST_COMMITS") {
    const result = { earliestCommitToRetain: this.writes.at(-retained), partitionMetadata: { p: { policy } } };
    this.#instant(this.tick(), "clean", { result });
    return this;
  }

  savepoint(time = this.writes.at(-1)) {
    this.#instant(time, "savepoint", { result: { savepointedAt: this.now } });
    return time;
  }

  rollback(target) {
    this.#instant(this.tick(), "rollback", { result: { commitsRollback: [target] } });
    return this;
  }

  pending(action, { state = "inflight", plan, inMetadata } = {}) {
    const time = this.tick();
    this.#instant(time, action, { state, plan, inMetadata });
    return time;
  }

  /** Settings are given without their `hoodie.`. The present is the time of the last step. */
  async health({ settings = {}, ...options } = {}) {
    const list = Object.entries(settings).map(([key, value]) => ({
      key: `hoodie.${key}`,
      value: String(value),
      origin: "test",
    }));
    return assessHealth(await tableAt(this.root), { now: this.now + 2000, settings: list, ...options });
  }

  async check(name, options) {
    const { checks, errors } = await this.health({ checks: [name], ...options });
    if (errors.length > 0) throw new Error(errors[0]);
    return checks[0];
  }

  async status(name, options) {
    return (await this.check(name, options)).status;
  }

  #file(time, partition, fileId, isLog) {
    const previous = this.#bases.get(`${partition}/${fileId}`);
    if (!isLog) this.#bases.set(`${partition}/${fileId}`, time);
    const name = isLog
      ? `.${fileId}_${this.version < 8 ? previous : time}.log.${++this.#logs}_0-1-1`
      : `${fileId}_0-1-1_${time}.parquet`;
    this.put(`${partition}/.hoodie_partition_metadata`);
    this.put(`${partition}/${name}`, "data");
    return {
      fileId,
      partitionPath: partition,
      path: `${partition}/${name}`,
      prevCommit: previous ?? "null",
      fileSizeInBytes: 4,
    };
  }

  #commit(time, action, result, synced) {
    this.writes.push(time);
    if (this.metadata && synced) this.#instant(time, "deltacommit", { inMetadata: true });
    this.#instant(time, action, { result });
  }

  #instant(time, action, { state = "completed", plan, result = {}, inMetadata = false }) {
    const stem = `${inMetadata ? ".hoodie/metadata/" : ""}.hoodie/${this.version < 8 ? "" : "timeline/"}${time}`;
    const isWrite = action === "commit" || action === "deltacommit";
    if (action !== "savepoint") this.put(`${stem}.${action}.requested`, plan ?? (isWrite ? "" : {}));
    if (state !== "requested") this.put(action === "commit" ? `${stem}.inflight` : `${stem}.${action}.inflight`);
    const completion = this.version < 8 ? "" : `_${instantTime(this.now + 1000)}`;
    if (state === "completed")
      this.put(`${stem}${completion}.${COMPLETES_AS[action] ?? action}`, result, this.now + 1000);
  }
}
