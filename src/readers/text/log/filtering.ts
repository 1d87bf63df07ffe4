// Notices a log that went through a filter such as `grep INFO`. Such a filter drops exceptions, and keeps the shutdown.
import { isLogLine } from "./line.js";
import type { Collector } from "./scan.js";

const LINE_WITHOUT_INFO = /^(?!.*INFO).+/m;
/** Hudi's timeline server logs a banner, whose first line is empty and whose other lines have no level. */
const BANNER_START = /\bJavalin[ :-]{0,3}\r?\n/;
/** The server starts with the first write, so the search for its banner ends after this many characters. */
const BANNER_REACH = 2 ** 22;

export class FilterDetector {
  #hasOnlyInfo = true;
  #hasLostBanner = false;
  #searched = 0;

  readonly collect: Collector = ({ text }) => {
    this.#hasOnlyInfo &&= !LINE_WITHOUT_INFO.test(text);
    if (this.#searched >= BANNER_REACH) return;
    const banner = BANNER_START.exec(text);
    this.#searched += banner ? BANNER_REACH : text.length;
    this.#hasLostBanner = banner !== null && isLogLine(text, banner.index + banner[0].length);
  };

  /** Whether the log has no line but those at level INFO, or has lost the lines that have no level. */
  get isFiltered(): boolean {
    return this.#hasOnlyInfo || this.#hasLostBanner;
  }
}
