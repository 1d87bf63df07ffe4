// Formats durations, sizes, numbers and lists for people to read.
import { type Bytes, DAY, type EpochMs, HOUR, MINUTE, type Millis, SECOND } from "./units.js";

/** `840ms`, `4.2s`, `48s`, `7m 41s`, `2h 05m`, `3d 4h`. */
export function duration(ms: Millis): string {
  if (ms < 0) return `-${duration(-ms)}`;
  if (ms < 999.5) return `${Math.round(ms)}ms`;
  if (ms < 9950) return `${(ms / SECOND).toFixed(1)}s`;
  const seconds = Math.round(ms / SECOND) * SECOND;
  const whole = (unit: Millis, within = Infinity): number => Math.floor((seconds % within) / unit);
  if (seconds < MINUTE) return `${whole(SECOND)}s`;
  if (seconds < HOUR) return `${whole(MINUTE)}m ${twoDigits(whole(SECOND, MINUTE))}s`;
  if (seconds < DAY) return `${whole(HOUR)}h ${twoDigits(whole(MINUTE, HOUR))}m`;
  return `${whole(DAY)}d ${whole(HOUR, DAY)}h`;
}

const twoDigits = (value: number): string => String(value).padStart(2, "0");

const SIZE_UNITS = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];

/** `512 B`, `4.2 MiB`, `31 GiB`. */
export function size(bytes: Bytes): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(Math.abs(bytes), 1)) / 10), SIZE_UNITS.length - 1);
  const value = bytes / 1024 ** power;
  return `${power > 0 && Math.abs(value) < 9.95 ? value.toFixed(1) : Math.round(value)} ${SIZE_UNITS[power]}`;
}

/** Formats a number as `9,410`. It avoids `Intl`, whose first use takes longer than all the rest of a small report. */
export function number(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** `1 task`, `9,410 tasks`. */
export function count(value: number, one: string, many = `${one}s`): string {
  return `${number(value)} ${value === 1 ? one : many}`;
}

/** A share from 0 to 1 as `46%`. Only nothing is `0%` and only all is `100%`: near them it is `<1%` and `>99%`. */
export function percent(share: number): string {
  if (share > 0 && share < 0.005) return "<1%";
  return share >= 0.995 && share < 1 ? ">99%" : `${Math.round(share * 100)}%`;
}

/** `2.5x`, `14x`. */
export function times(ratio: number): string {
  return `${ratio < 9.95 ? ratio.toFixed(1) : number(ratio)}x`;
}

/** `2026-10-20 09:15:02 UTC`. */
export function timestamp(time: EpochMs): string {
  const iso = new Date(time).toJSON();
  return iso ? `${iso.slice(0, 10)} ${iso.slice(11, 19)} UTC` : "an invalid time";
}

/** Joins items as `a, b and c`. With more than `most` items, the rest are counted: `a, b and 7 more`. */
export function series(items: readonly string[], most = 5, conjunction = "and"): string {
  const shown = items.length > most ? [...items.slice(0, most), `${number(items.length - most)} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`;
}

/** A `series` of names, each in backticks. */
export function codeSeries(names: readonly string[], most?: number, conjunction?: string): string {
  const quoted = names.map((name) => `\`${name}\``);
  return series(quoted, most, conjunction);
}

export function truncate(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** Quotes a text as one word of a POSIX shell, for the commands that reports suggest. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** Text that matches only itself in a regular expression without the `u` flag, or in one of its classes. */
export function escapeRegExp(text: string): string {
  return text.replace(/[^\w\s]/g, "\\$&");
}
