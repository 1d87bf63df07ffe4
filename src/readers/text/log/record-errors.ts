// Hudi logs the error of a single record and goes on to the next, and gives up on the commit only at the end. A record
// that fails halfway leaves its file's writer broken, so the later records fail with errors that mean nothing.
import { minBy } from "../../../core/collections.js";
import type { LoggedTrace } from "../model.js";

/** The log messages that introduce such an error. Some are at level TRACE. */
export const RECORD_ERROR = /Error for key|Error writing record|Global error/;

export const isRecordError = ({ context }: LoggedTrace): boolean => RECORD_ERROR.test(context);

/** Of the errors of single records in one log, the one that was seen first. */
export const firstRecordError = (traces: LoggedTrace[]): LoggedTrace | undefined =>
  minBy(traces.filter(isRecordError), ({ firstLine, line }) => firstLine ?? line);
