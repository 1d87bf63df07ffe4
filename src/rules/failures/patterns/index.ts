// Every file of pattern code. A file is named for the first pattern that it serves, and exports only `PatternCode`s.
export * from "./001-schema-changes.js";
export * from "./002-missing-field.js";
export * from "./005-timestamp-format.js";
export * from "./006-concurrent-writers.js";
export * from "./008-config-differs-from-table.js";
export * from "./009-query-wiring.js";
export * from "./012-source-checkpoints.js";
export * from "./013-duplicates-by-configuration.js";
export * from "./014-out-of-memory.js";
export * from "./023-spillable-view-leak.js";
export * from "./025-missing-files.js";
export * from "./031-timeline-server.js";
export * from "./033-after-a-rollback.js";
export * from "./037-idle-cleaner.js";
export * from "./102-newer-table.js";
export * from "./140-bad-value.js";
export * from "./149-table-not-found.js";
