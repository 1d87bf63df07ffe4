id: HUDI-RCA-211
title: The JVM forbids reflection into its own classes
category: environment
mechanism: From Java 16 the JDK's modules are closed. Serializers and size estimators that look inside them need each package opened at start.
signatures:
  - class: InaccessibleObjectException
    message: (?:module (?<module>[\w.]{1,60}) does not "opens (?<package>[\w.]{1,100})"|$)
    says: The JVM needs `--add-opens={module}/{package}=ALL-UNNAMED`.
  - class: IllegalAccessError
    message: module (?<module>[\w.]{1,60}) does not export (?<package>[\w.]{1,100})
    says: The JVM needs `--add-opens={module}/{package}=ALL-UNNAMED`.
steps:
  - do: Open {package|the package that the message names} with `--add-opens` in the driver's and the executors' JVMs, or run the Java release that your engine and bundle were built for.
settled: source
sources:
  - https://github.com/apache/iceberg/issues/8102
  - OpenJDK's source, AccessibleObject.checkCanSetAccessible
examples:
  match:
    - |
      java.lang.reflect.InaccessibleObjectException: Unable to make field accessible: module java.base does not "opens java.util" to unnamed module
        at org.apache.hudi.common.util.ObjectSizeCalculator.getObjectSize(ObjectSizeCalculator.java)
    - |
      java.lang.IllegalAccessError: class org.apache.spark.storage.StorageUtils$ cannot access class sun.nio.ch.DirectBuffer (in module java.base) because module java.base does not export sun.nio.ch to unnamed module
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
  miss:
    - |
      java.lang.reflect.InaccessibleObjectException: Unable to make field accessible
        at org.apache.iceberg.hadoop.HadoopTableOperations.refresh(HadoopTableOperations.java)
