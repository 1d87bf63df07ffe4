import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Decodes as the Encoding Standard does: UTF-8, unless a byte-order mark says otherwise. Line ends become `\n`. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes).replace(/\r\n?/g, "\n");
}

/** The encoding of a text that comes in chunks, from its first one. Windows PowerShell saves redirected output as UTF-16. */
export const detectEncoding = (start: Uint8Array): string => getBOMEncoding(start) ?? "utf-8";

/** Turns the chunks of one file, in order, into UTF-8. Chunks that are already UTF-8 are not copied. */
export function utf8Converter(): (chunk: Buffer) => Buffer {
  let decoder: TextDecoder | undefined;
  return (chunk) => {
    decoder ??= new TextDecoder(detectEncoding(chunk));
    return decoder.encoding === "utf-8" ? chunk : Buffer.from(decoder.decode(chunk, { stream: true }));
  };
}
