// A writer's time zone, from the comments that Java puts at the top of `hoodie.properties`.
import { memoize } from "../../core/collections.js";
import { DAY, type EpochMs, HOUR, MINUTE, type Millis } from "../../core/units.js";

/** Every zone's offset is a multiple of this. */
export const ZONE_STEP: Millis = 15 * MINUTE;
export const MOST_OFFSET: Millis = 14 * HOUR;

export interface Zone {
  name: string;
  /** The offset from UTC at a wall-clock time, which is given as if it were UTC. */
  offsetAt(wall: EpochMs): Millis;
}

/**
 * The abbreviations that Java prints for each zone with daylight saving. The first of each group is the zone's standard
 * time.
 */
const DAYLIGHT_ZONES: Record<string, string> = {
  "PST PDT": "America/Los_Angeles",
  "MST MDT": "America/Denver",
  "CST CDT": "America/Chicago",
  "EST EDT": "America/New_York",
  "WET WEST BST": "Europe/London",
  "CET CEST": "Europe/Berlin",
  "EET EEST": "Europe/Athens",
  "AEST AEDT": "Australia/Sydney",
  "NZST NZDT": "Pacific/Auckland",
};
/** Hours ahead of UTC, for a header that has no UTC time to compare with. */
const FIXED_ZONES: Record<string, number> = { UTC: 0, GMT: 0, IST: 5.5, SGT: 8, HKT: 8, JST: 9, KST: 9 };
/** This can be China Standard Time or America's Central Standard Time. */
const AMBIGUOUS = "CST";

const JAVA_DATE = /^#\w{3} (\w{3} \d\d) (\d\d:\d\d:\d\d) (\S{1,12}) (\d{4})$/;
const ISO_TIME = /\d{4}-\d\d-\d\dT[\d:.]{8,18}Z/;

export function fixedZone(offset: Millis): Zone {
  const hoursAndMinutes = new Date(Math.abs(offset)).toISOString().slice(11, 16);
  return { name: offset === 0 ? "UTC" : `UTC${offset < 0 ? "-" : "+"}${hoursAndMinutes}`, offsetAt: () => offset };
}

/** The second line is a date in the writer's zone. From table version 4, the first is the same moment in UTC. */
export function parseHeaderZone(header: string[]): Zone | null {
  const [, day, time, abbreviation = "", year] = header.map((line) => JAVA_DATE.exec(line.trim())).find(Boolean) ?? [];
  const wall = Date.parse(`${day} ${year} ${time} UTC`);
  if (Number.isNaN(wall)) return null;
  const utc = Date.parse(ISO_TIME.exec(header[0] ?? "")?.[0] ?? "");
  const measured = Math.round((wall - utc) / ZONE_STEP) * ZONE_STEP + 0;
  const region = Object.entries(DAYLIGHT_ZONES).find(([names]) => names.split(" ").includes(abbreviation))?.[1];
  const zone = region ? regionZone(region) : null;
  if (Math.abs(measured) <= MOST_OFFSET) return zone?.offsetAt(wall) === measured ? zone : fixedZone(measured);
  if (abbreviation === AMBIGUOUS) return null;
  const hours = Object.hasOwn(FIXED_ZONES, abbreviation) ? FIXED_ZONES[abbreviation] : undefined;
  return hours === undefined ? zone : fixedZone(hours * HOUR);
}

function regionZone(name: string): Zone {
  const format = new Intl.DateTimeFormat("en-US", { timeZone: name, timeZoneName: "longOffset" });
  const offsetInHour = memoize((hour: number) => parseOffset(format.format(hour * HOUR)));
  const offsetOn = (time: EpochMs): Millis => offsetInHour(Math.floor(time / HOUR));
  return {
    name,
    /** An hour that occurs twice, when the clocks go back, is read as its first occurrence. */
    offsetAt(wall) {
      const before = offsetOn(wall - DAY);
      return offsetOn(wall - before) === before ? before : offsetOn(wall + DAY);
    },
  };
}

function parseOffset(formatted: string): Millis {
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(formatted) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}
