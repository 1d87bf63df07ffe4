/** The engines that `diagnose` has advice for when a query misses new writes. */
export const QUERY_ENGINES = ["spark", "hive", "presto", "trino", "athena"] as const;
export type QueryEngine = (typeof QUERY_ENGINES)[number];
