/** Input or arguments that cannot be used. The message is one line that names the cause and what to do. */
export class InputError extends Error {
  override name = "InputError";
}

export function describeError(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
