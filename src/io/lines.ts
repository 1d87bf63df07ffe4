import { detectEncoding } from "./text.js";

/**
 * The lines of a text, in one batch for each chunk. After each chunk, `onUnended` gets the length so far of the line
 * that is still unfinished.
 */
export async function* linesIn(
  chunks: AsyncIterable<Buffer>,
  onUnended?: (length: number) => void,
): AsyncGenerator<string[]> {
  let decoder: TextDecoder | undefined;
  let rest = "";
  for await (const chunk of chunks) {
    decoder ??= new TextDecoder(detectEncoding(chunk));
    const lines = decoder.decode(chunk, { stream: true }).split(/[\r\n]/);
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield lines;
    onUnended?.(rest.length);
  }
  yield [rest];
}
