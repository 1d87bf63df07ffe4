import { busyThreads, cannotExit, deadlock, threadAwaitsLock } from "./dumps.js";
import { flinkAppendMode } from "./flink.js";
import { asyncServiceBlocked, logBreaksOff } from "./now.js";
import { multiTableRounds, streamerIdle, streamerRounds } from "./rounds.js";
import { asyncWithoutFair, multiTableContinuous, tableFailedInMultiTable } from "./streamer.js";
import { TIME_RULES } from "./time.js";

/** These hold whether or not the job failed. */
export const MULTI_TABLE_RULES = [multiTableContinuous, tableFailedInMultiTable, multiTableRounds];

/** The rules closest to a root cause come first, because the first finding above severity `info` leads a diagnosis. */
export const STUCK_RULES = [
  deadlock,
  cannotExit,
  ...MULTI_TABLE_RULES,
  threadAwaitsLock,
  asyncServiceBlocked,
  ...TIME_RULES,
  streamerIdle,
  streamerRounds,
  busyThreads,
  logBreaksOff,
  asyncWithoutFair,
  flinkAppendMode,
];

/** For `phases` on a driver log alone. */
export const DRIVER_LOG_RULES = [
  asyncServiceBlocked,
  ...TIME_RULES,
  streamerIdle,
  streamerRounds,
  multiTableRounds,
  logBreaksOff,
];
