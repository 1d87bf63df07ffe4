/** Input or arguments that cannot be used. The message is one line that names the cause and what to do. */
export class InputError extends Error {
  override name = "InputError";
}

/** Among several inputs, one that cannot be read is only a warning. This error ends the whole call even there. */
export class Refusal extends InputError {}

export function describeError(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
