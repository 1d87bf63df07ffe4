// The one exit. Every report and every error leaves the program through this file, which masks its secrets.
import { memoize } from "../core/collections.js";
import { collectSecrets, KnownSecrets } from "../core/known-secrets.js";
import { isSecretKey, MASK, maskText, secretFinder } from "../core/secrets.js";
import { walkReport } from "../core/walk.js";

/** The calls that `libraryCall` made, and the reports that were masked. */
const passed = new WeakSet<object>();

/**
 * Wraps a function that builds a report. Its report, or its error, is masked on the way out, with the help of all the
 * secret settings that the readers met meanwhile. Every function of `src/api/` is wrapped so.
 */
export function libraryCall<Args extends unknown[], Result>(
  build: (...args: Args) => Result,
): (...args: Args) => Result {
  const call = (...args: Args): Result => {
    const secrets = new KnownSecrets();
    const leave = <T>(report: T): T => maskReport(report, secrets);
    const fail = (error: unknown): never => {
      throw maskError(error, secrets);
    };
    try {
      const result = collectSecrets(secrets, () => build(...args));
      return result instanceof Promise ? (result.then(leave, fail) as Result) : leave(result);
    } catch (error) {
      return fail(error);
    }
  };
  passed.add(call);
  return call;
}

export const isLibraryCall = (call: object): boolean => passed.has(call);

/**
 * Masks the secrets in a report. The command line and the MCP server call this on everything that they print, so a
 * report that did not go through `libraryCall` is still masked. A report that is already masked is returned at no cost.
 */
export function maskReport<T>(report: T, secrets = new KnownSecrets()): T {
  if (typeof report === "object" && report !== null && passed.has(report)) return report;
  const known = secrets.size;
  let masked = maskOnce(report, secrets);
  // The first pass found a new secret in the report itself. An earlier text may contain the same secret, so a second
  // pass is needed.
  if (secrets.size > known) masked = maskOnce(report, secrets);
  if (typeof masked === "object" && masked !== null) passed.add(masked);
  return masked;
}

function maskOnce<T>(report: T, secrets: KnownSecrets): T {
  const isSecret = memoize(isSecretKey);
  const find = secretFinder();
  const mask = memoize((text: string) => maskText(text, secrets, find));
  return walkReport(report, {
    text(text, field, _parent, key) {
      if (!isSecret(key ?? field)) return mask(text);
      secrets.add(text);
      return MASK;
    },
    record: (fields) => (ArrayBuffer.isView(fields) ? fields : undefined),
  });
}

/** Masks a line that is printed outside any report, such as a usage error. */
export const maskMessage = (message: string): string => maskText(message);

function maskError(error: unknown, secrets: KnownSecrets): unknown {
  if (!(error instanceof Error)) return error;
  const message = maskText(error.message, secrets);
  if (message === error.message) return error;
  // A cause would show the same secret to a program that logs the whole error.
  const stack = error.stack?.replace(error.message, () => message);
  return Object.assign(error, { message, stack, cause: undefined });
}
