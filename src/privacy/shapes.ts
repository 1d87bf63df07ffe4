// Instants, file ids, versions and times are public, but a user's value can have the same form. So one is kept only where
// its line speaks of such a thing.
import type { Names } from "./names.js";
import type { PiecePlace } from "./places.js";
import { UUID } from "./vocabulary.js";

/** Each form that a user's value can have too, and the words of a line in which that form is not the user's. */
const FORMS: [form: RegExp, subject: RegExp][] = [
  [
    /^\d{14,}$/,
    /instant|commit|timeline|compact|cluster|clean|roll(?:ed |ing )?back|restor|savepoint|archiv|heartbeat|marker|checkpoint|transaction|lock|index|slice|file ?(?:id|group)|metadata/i,
  ],
  [new RegExp(`^${UUID}-`), /file|slice|handle|bucket|commit|compact|cluster/i],
  [
    /^\d{1,2}\.\d{1,2}\.\d/,
    /version|release|build|bundle|upgrade|(?:hudi|spark|flink|hadoop|hive|java|scala|python|parquet|avro|jetty|emr)[ :]{1,2}\d/i,
  ],
];
const REACH = 200;

/** The text on each side of a piece, within its line. */
function lineAround(piece: string, { text, at }: PiecePlace): [before: string, after: string] {
  const before = text.slice(Math.max(0, at - REACH), at);
  const [after = ""] = text.slice(at + piece.length, at + piece.length + REACH).split("\n", 1);
  return [before.slice(before.lastIndexOf("\n") + 1), after];
}

/** Redacts a piece of text for which `hasPublicShape` holds. */
export function redactShaped(names: Names, piece: string, place: PiecePlace): string {
  const subject = FORMS.find(([form]) => form.test(piece))?.[1];
  if (!subject || names.isKept(piece)) return piece;
  if (place.isProse) return names.hasToken(piece) ? names.token("word", piece) : piece;
  return subject.test(lineAround(piece, place).join("0")) ? names.keep(piece) : names.token("word", piece);
}

const LEVEL = /\b(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL|SEVERE)\b/;

/** Keeps the time at which a line was logged, and replaces a time that stands in the line's message. */
export function redactTime(names: Names, time: string, place: PiecePlace): string {
  if (place.isProse) return names.hasToken(time) ? names.token("word", time) : time;
  const [before, after] = lineAround(time, place);
  const opensLine = !/[A-Za-z]{2}/.test(before.replace(LEVEL, ""));
  const precedesLevel = LEVEL.test(after.slice(0, 80)) && !LEVEL.test(before);
  // YARN joins its own lines into one message, as in `Exit code: 137. [2026-10-20 09:15:02.113]Container killed`.
  const opensInnerLine = before.endsWith("[") && /^\] ?[A-Z]/.test(after);
  // Spark warns of times before 1900, and a time of zero is a sign of a wrong unit.
  const isLandmark = /^19(?:00|70)-01-01[T ]00:00/.test(time);
  return opensLine || precedesLevel || opensInnerLine || isLandmark ? time : names.token("word", time);
}
