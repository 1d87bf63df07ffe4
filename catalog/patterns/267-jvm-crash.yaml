id: HUDI-RCA-267
title: An executor's JVM crashed
category: environment
mechanism: "Exit 134 is an abort and 139 a segmentation fault: the JVM itself died, in native code or while it read off-heap memory. There is no Java exception to find."
generic: true
signatures:
  - message: ExecutorLostFailure[\s\S]{0,600}(?:[Ee]xit (?:code|status):? (?:is )?|exited with code )(?<code>13[49])\b
    unless: OutOfMemoryError|memory limit|(?:code|status):? (?:is )?(?:52|137)\b
    rank: fallback
    says: The executor ended with exit code {code}.
needs: [executor-log]
steps:
  - do: Read that container's stdout, or its `hs_err_pid` file. The problematic frame names the library, or says that native memory ran out.
  - do: When the frame copies Spark's unsafe rows, compare the batch's column types and order with the schema that Hudi was given.
sources:
  - https://github.com/apache/hudi/issues/4055
examples:
  match:
    - |
      org.apache.spark.SparkException: Job aborted due to stage failure: ExecutorLostFailure (executor 2 exited caused by one of the running tasks) Reason: Container from a bad node. Exit status: 134.
  miss:
    - |
      org.apache.spark.SparkException: Job aborted due to stage failure: ExecutorLostFailure (executor 2 exited caused by one of the running tasks) Reason: Exit status: 1.
