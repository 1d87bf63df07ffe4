import { givenVersion } from "../catalog/version.js";
import { open } from "../io/open.js";
import { libraryCall } from "../privacy/exit.js";
import { openTable } from "../readers/hudi/table.js";
import { assessUpgrade } from "../reports/upgrade/assess.js";
import type { UpgradeFinding, UpgradeReport } from "../reports/upgrade/report.js";
import { targetRelease } from "../rules/upgrade/releases.js";
import { type WriterOptions, writerConfig } from "./writer-config.js";

export type { UpgradeFinding, UpgradeReport };

export interface UpgradeOptions extends WriterOptions {
  /** The release that writes the table now. Without it, every release that fits the table's properties is allowed for. */
  from?: string | undefined;
}

/** What will fail, what will silently change and what cannot be undone when Hudi `release` first writes the table. */
export const checkUpgrade = libraryCall(async function checkUpgrade(
  location: string,
  release: string,
  options: UpgradeOptions = {},
): Promise<UpgradeReport> {
  const [target, from] = [targetRelease(release), givenVersion(options.from)];
  const hasSettings = options.props !== undefined || Boolean(options.hoodieConf?.length);
  const config = hasSettings ? await writerConfig(options) : null;
  const table = await openTable(await open(location, { ...options, readsRows: true }));
  return assessUpgrade(table, { target, from, settings: config?.settings, unresolved: config?.unresolved });
});
