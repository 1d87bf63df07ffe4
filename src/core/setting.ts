/** One config value, and where it was found. A key that no evidence shows is unknown, not at its default. */
export interface Setting {
  key: string;
  value: string;
  /** Where the value was found, in words: `writer.properties line 4`, `options of SQL execution 3`. */
  origin: string;
}

/** Keeps one setting for each key. Where a key is repeated, the last value is the one that counts. */
export const lastOfEachKey = (settings: readonly Setting[]): Setting[] => [
  ...new Map(settings.map((setting) => [setting.key, setting])).values(),
];
