import type { KeyPage } from "../../readers/hudi/rows/key-page.js";

const [SPACE, POINT, ZERO, NINE] = [0x20, 0x2e, 0x30, 0x39];

/** The page without white space around its keys, a final `.0`, or zeros before a number, and how many keys that changed. */
export function withoutPadding(page: KeyPage): { keys: KeyPage; respelled: number } {
  const { bytes } = page;
  let { starts, ends } = page;
  let respelled = 0;
  for (let index = 0; index < starts.length; index++) {
    let start = starts[index] as number;
    let end = ends[index] as number;
    while (start < end && (bytes[start] as number) <= SPACE) start++;
    while (start < end && (bytes[end - 1] as number) <= SPACE) end--;
    if (end - start > 2 && bytes[end - 1] === ZERO && bytes[end - 2] === POINT) end -= 2;
    if (bytes[start] === ZERO && isDigits(bytes, start, end)) while (start < end - 1 && bytes[start] === ZERO) start++;
    if (start === starts[index] && end === ends[index]) continue;
    if (respelled++ === 0) [starts, ends] = [starts.slice(), ends.slice()];
    starts[index] = start;
    ends[index] = end;
  }
  return { keys: { bytes, starts, ends }, respelled };
}

function isDigits(bytes: Uint8Array, start: number, end: number): boolean {
  for (let at = start; at < end; at++) if ((bytes[at] as number) < ZERO || (bytes[at] as number) > NINE) return false;
  return true;
}
