/** Controls, line separators, and the marks that reorder text on the screen. */
const UNPRINTABLE = /[^\P{Cc}\n]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Text from the evidence with nothing left in it that a terminal would obey. Line feeds stay. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (mark) => (mark === "\t" ? "  " : mark === "\r" ? "" : "\ufffd"));
}

/** `JSON.stringify` escapes the controls below the space only. */
export function printableJson(value: unknown): string {
  const escaped = (mark: string): string => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const json = JSON.stringify(value);
  const isPlainAscii = Buffer.byteLength(json) === json.length && !json.includes("\u007f");
  return isPlainAscii ? json : json.replace(/[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g, escaped);
}
