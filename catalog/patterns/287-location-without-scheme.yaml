id: HUDI-RCA-287
title: The catalog's location for the table has no scheme
category: input/config
mechanism: The sync registers the path as the writer was given it. Spark fills a missing scheme in from Hadoop's defaults, and Trino does not.
signatures:
  - message: "No scheme for file system location: (?<path>\\S{1,500})"
    says: "`{path}` names no file system."
steps:
  - do: Set the table's location in the catalog to a full URI, and give the writer that URI as its path.
settled: source
sources:
  - https://github.com/trinodb/trino/issues/20392
  - Trino's source, Location.of
examples:
  match:
    - |
      java.lang.IllegalArgumentException: No scheme for file system location: warehouse/trips/.hoodie
  miss:
    - |
      java.lang.IllegalArgumentException: No scheme for file system location: warehouse/trips
        at io.trino.filesystem.Location.of(Location.java)
