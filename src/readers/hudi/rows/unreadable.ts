import { describeError, InputError } from "../../../core/errors.js";
import type { File } from "../../../io/entry.js";

/** A data file whose rows cannot be known: it is damaged, absent, denied, in an unread format, or merged by the user's own code. */
export class UnreadableFile extends InputError {
  override name = "UnreadableFile";

  constructor(
    readonly location: string,
    /** A clause, such as `its codec, LZO, is not one that this tool reads`. */
    readonly why: string,
  ) {
    super(`${location} cannot be read: ${why}`);
  }
}

/** Turns any error from reading a file into an `UnreadableFile` that names the file. */
export function asUnreadableFile({ location }: File, error: unknown): UnreadableFile {
  if (error instanceof UnreadableFile) return error;
  const why =
    error instanceof InputError
      ? describeError(error).replace(`${location}:`, "it could not be read:").replace(location, "it").replace(/\.$/, "")
      : `it is damaged (${describeError(error)})`;
  return new UnreadableFile(location, why);
}
