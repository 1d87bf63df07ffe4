import { type Fields, isFields, parseJson } from "../../../core/json.js";

/** The JSON objects that begin a line, among any other text. One that is cut off or malformed has no `value`. */
export function* findJsonObjects(text: string): Iterable<{ value: Fields | null; text: string; offset: number }> {
  const opening = /(?:^|(?<=\}))[ \t'`]{0,80}\{(?=\s*")/gm;
  while (opening.test(text)) {
    const offset = opening.lastIndex - 1;
    opening.lastIndex = endOfObject(text, offset);
    const source = text.slice(offset, opening.lastIndex);
    // People who trim a document leave a comma behind.
    const value = parseJson(source) ?? parseJson(source.replace(/,(?=\s{0,200}[\]}])/g, ""));
    yield { value: isFields(value) ? value : null, text: source, offset };
  }
}

function endOfObject(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  let previous = "[";
  for (let at = start; at < text.length; at++) {
    const char = text.charAt(at);
    if (inString) {
      if (char === "\\") at++;
      else inString = char !== '"' && char !== "\n";
    } else if (char === "{") {
      // No value can start here, so the object was cut off and another begins.
      if (!"[,:".includes(previous)) return at;
      depth++;
    } else if (char === "}" && --depth === 0) return at + 1;
    else inString = char === '"';
    if (char > " ") previous = char;
  }
  return text.length;
}
