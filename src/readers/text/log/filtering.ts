// Notices a log that went through a filter such as `grep INFO`. Such a filter drops exceptions, and keeps the shutdown.
import type { Collector } from "./scan.js";

const LINE_WITHOUT_INFO = /^(?!.*INFO).+/m;
const LINE_WITHOUT_LEVEL = /^(?!.*(?:INFO|WARN|ERROR)).+/m;
/** Airflow puts a level of its own before every line that the job prints, so a filter would have dropped none. */
const TWO_LEVELS = /INFO\b.{1,60}\b(?:INFO|WARN) /;
/** Hudi's timeline server logs a banner, whose first line is empty and whose other lines have no level. */
const BANNER_START = /\bJavalin[ :-]{0,3}$/m;

export class FilterDetector {
  #hasOnlyLevels = true;
  #hasOnlyInfo = true;
  #hasBannerStart = false;

  readonly collect: Collector = ({ text }) => {
    this.#hasOnlyLevels &&= !LINE_WITHOUT_LEVEL.test(text) && !TWO_LEVELS.test(text);
    if (!this.#hasOnlyLevels) return;
    this.#hasOnlyInfo &&= !LINE_WITHOUT_INFO.test(text);
    this.#hasBannerStart ||= BANNER_START.test(text);
  };

  /**
   * Every line of a whole log can have a level, so that alone counts only when nothing was committed. Otherwise the log
   * must also lack every warning, or the rest of the banner.
   */
  isFiltered(hasCommitted: boolean): boolean {
    return this.#hasOnlyLevels && (this.#hasOnlyInfo || this.#hasBannerStart || !hasCommitted);
  }
}
