id: HUDI-RCA-038
title: The source has no new data
category: not-a-failure
mechanism: The checkpoint equals the source's latest position, so each round reads nothing and commits nothing.
signatures:
  - message: No new data, source checkpoint has not changed|About to read 0 from Kafka
    unless: \b(?:ERROR|FATAL)\b
    alone: true
    confidence: medium
    says: The source returned nothing, and the log shows no error.
symptoms: [no-new-data, stalled]
needs: [driver-log]
questions:
  - "Is the source receiving data? For Kafka, run `kafka-get-offsets.sh --bootstrap-server HOST --topic TOPIC` twice, a minute apart. For files, `aws s3 ls --recursive PREFIX` shows their times."
steps:
  - do: When the source is quiet, do nothing.
    counterIntuitive: A restart or a new checkpoint cannot bring data that is not there.
  - do: When the source does get data and the offsets stay frozen, restart once. The job resumes from its last commit and loses nothing.
  - do: When that changes nothing, check that the job reads the topic or folder that you mean. Keep its checkpoint, since a new one can skip or repeat data.
ladders: [L8]
settled: source
sources:
  - Apache Hudi's failure catalog (hudi-rca skill)
  - Hudi's source, StreamSync and KafkaSource
examples:
  match:
    - |
      INFO StreamSync: No new data, source checkpoint has not changed. Nothing to commit.
  miss:
    - |
      INFO StreamSync: Commit 20240101010101000 successful!
