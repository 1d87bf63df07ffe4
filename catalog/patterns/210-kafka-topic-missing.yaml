id: HUDI-RCA-210
title: The Kafka topic does not exist
category: input/config
mechanism: "HoodieStreamer looks its topic up before each batch. The brokers do not list it: the name or the cluster is wrong, or this user may not see it."
signatures:
  - message: Kafka topic:? ?(?<topic>\S{1,250}) does not exist
    says: The brokers do not list `{topic}`.
  - message: Can not find metadata for topic (?<topic>\S{1,250}) from kafka
    says: The brokers know no `{topic}`.
steps:
  - do: List the topics with the job's own `bootstrap.servers` and credentials, and look for {topic|the configured topic} among them.
settled: source
sources:
  - https://github.com/apache/hudi/pull/2090
  - Hudi's source, KafkaOffsetGen
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieException: Kafka topic:trips does not exist
    - |
      org.apache.hudi.utilities.exception.HoodieStreamerException: Can not find metadata for topic trips from kafka cluster
  miss:
    - |
      org.apache.hudi.exception.HoodieException: File trips does not exist
