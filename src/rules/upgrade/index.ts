import { changedDefault } from "./defaults.js";
import { keyEncoding } from "./key-encoding.js";
import {
  batchOrder,
  lateDeletes,
  lateUpdates,
  loggedUpdatesUndone,
  queryBeforeUpgrade,
  secondWriteConflict,
} from "./merging.js";
import { ignoredSetting, removedClass, removedValue, renamedSetting } from "./settings.js";
import {
  defaultPartition,
  halfUpgraded,
  incrementalQueries,
  unsupportedVersion,
  versionNotHeld,
  versionRaised,
} from "./version.js";
import { fullCompaction, newIndexes, pendingServices, pendingWrites } from "./work.js";

/** Findings of equal weight are reported in this order. */
export const UPGRADE_RULES = [
  unsupportedVersion,
  defaultPartition,
  keyEncoding,
  versionNotHeld,
  removedClass,
  removedValue,
  secondWriteConflict,
  queryBeforeUpgrade,
  loggedUpdatesUndone,
  lateUpdates,
  lateDeletes,
  batchOrder,
  ignoredSetting,
  changedDefault,
  halfUpgraded,
  versionRaised,
  pendingWrites,
  pendingServices,
  fullCompaction,
  newIndexes,
  incrementalQueries,
  renamedSetting,
];
