// What each table of a fleet wastes, and which tables to fix first.
import { sum } from "../../core/collections.js";
import type { Bytes } from "../../core/units.js";
import { bytesNotLive } from "../../derive/table/storage/usage.js";
import type { TableWaste } from "../table/health/report.js";
import { Top } from "./top.js";

/** The waste of one table, as its line of a sweep has it. */
export interface SweptWaste {
  storedBytes: Bytes;
  /** The most that the findings say could be reclaimed. */
  reclaimableBytes: Bytes;
  /** The small files and log files that the findings name. A full scan would open that many fewer. */
  extraFiles: number;
  /** Whether the figures were scaled up from a sample of the partitions. */
  isEstimate: boolean;
  findings: { id: string; title: string }[];
}

export interface WastefulTable extends SweptWaste {
  source: string;
}

export interface FleetWaste {
  /** How many tables have a finding, and their totals. */
  tables: number;
  reclaimableBytes: Bytes;
  extraFiles: number;
  /** The ten with the most reclaimable bytes. */
  byBytes: WastefulTable[];
  /** The ten that cost their readers the most extra files. */
  byReadCost: WastefulTable[];
  /** How many tables had no data files to measure, or were swept by a release that did not measure them, and the first ten. */
  unjudged: { tables: number; sources: string[] };
}

export function sweptWaste({ storage, findings }: TableWaste, shorten: (text: string) => string): SweptWaste | null {
  if (!storage) return null;
  return {
    storedBytes: storage.liveBytes + bytesNotLive(storage),
    reclaimableBytes: sum(findings, ({ reclaimableBytes = 0 }) => reclaimableBytes),
    extraFiles: sum(findings, ({ extraFiles = 0 }) => extraFiles),
    isEstimate: storage.isEstimate,
    findings: findings.map(({ id, title }) => ({ id, title: shorten(title) })),
  };
}

const MOST_LISTED = 10;

export class WasteTotals {
  readonly #totals = { tables: 0, reclaimableBytes: 0, extraFiles: 0 };
  readonly #byBytes = new Top<WastefulTable>(MOST_LISTED, ({ reclaimableBytes }) => reclaimableBytes);
  readonly #byReadCost = new Top<WastefulTable>(MOST_LISTED, ({ extraFiles }) => extraFiles);
  readonly #unjudged = new Top<{ source: string }>(MOST_LISTED, () => 0);

  add(source: string, waste: SweptWaste | null | undefined): void {
    if (!waste) {
      this.#unjudged.add({ source });
      return;
    }
    if (waste.findings.length > 0) this.#totals.tables++;
    this.#totals.reclaimableBytes += waste.reclaimableBytes;
    this.#totals.extraFiles += waste.extraFiles;
    if (waste.reclaimableBytes > 0) this.#byBytes.add({ source, ...waste });
    if (waste.extraFiles > 0) this.#byReadCost.add({ source, ...waste });
  }

  summary(): FleetWaste {
    const unjudged = { tables: this.#unjudged.total, sources: this.#unjudged.items.map(({ source }) => source) };
    return { ...this.#totals, byBytes: this.#byBytes.items, byReadCost: this.#byReadCost.items, unjudged };
  }
}
