id: HUDI-RCA-011
title: "The source cannot start: credentials or schema registry"
category: input/config
mechanism: The job fails before its first batch, because it cannot authenticate to the source or fetch the schema. A config cloned from an older stream often lacks the registry.
signatures:
  - class: HoodieSchemaFetchException|HoodieSchemaProviderException
    causedBy: IOException|Connect|UnknownHost|SSL|Socket|RestClient|MalformedURL|FileNotFound|Cert
    says: The schema could not be fetched.
  - message: Error reading (?:source|target) schema from registry
    causedBy: IOException|Connect|UnknownHost|SSL|Socket|RestClient|MalformedURL|FileNotFound|Cert
    says: The schema could not be fetched from the registry.
  - class: SaslAuthenticationException|SslAuthenticationException|TopicAuthorizationException|GroupAuthorizationException
    context: org\.apache\.kafka\.common\.errors
    says: Kafka refused the job's credentials.
  - class: KafkaException
    message: Failed to load SSL keystore|Failed to construct kafka consumer
    causedBy: IOException|NoSuchFile|FileNotFound|Login|KeyStore|ConfigException|Unrecoverable|JAAS
    says: The Kafka consumer could not be built from its settings.
  - class: TimeoutException
    message: Timeout expired while fetching topic metadata
    confidence: medium
    says: No Kafka broker answered. The address or the security protocol is the usual reason.
    unless: utilities\.callback\.
  - class: HoodieSchemaFetchException|HoodieSchemaProviderException
    causedBy: .
    rank: fallback
    confidence: medium
    says: The schema provider failed.
  - message: (?:Property|Required property) (?<key>hoodie\.(?:delta)?streamer\.schemaprovider\.registry\.[\w.]{1,80}) (?:not found|is missing)
    says: The registry's schema provider needs `{key}`, which is not set.
    variant: setting
  - class: ConfigException
    message: Missing required configuration "(?<key>[\w.]{1,100})"|No resolvable bootstrap urls
    context: hudi\.utilities\.
    says: Kafka's client needs `{key}`, which is not set.
  - class: IOException|FileNotFoundException|ConnectException|UnknownHostException|SSLHandshakeException|RestClientException|SunCertPathBuilderException
    frame: SchemaRegistryProvider\.(?:fetchSchemaFromRegistry|getStream)
    rank: fallback
    says: The schema registry did not give the schema.
  - message: Could not find a 'KafkaClient' entry in the JAAS configuration
    says: Kafka wants a JAAS login, and the JVM was given none. Ship the file, and name it in `java.security.auth.login.config` for the driver and the executors.
  - class: TimeoutException|LoginException|SSLHandshakeException|SunCertPathBuilderException|ClusterAuthorizationException|UnsupportedSaslMechanismException|IllegalSaslStateException
    frame: KafkaOffsetGen\.
    rank: fallback
    says: The driver could not get offsets from the brokers.
  - class: RestClientException
    message: "error code: (?<code>40[13]\\d{0,3}|4040[12])\\b"
    context: hudi\.utilities\.
    rank: fallback
    says: The schema registry refused the request, with code {code}.
  - class: HoodieSourceTimeoutException
    message: Timeout expired while fetching topic metadata
    confidence: medium
    says: No Kafka broker answered. The address or the security protocol is the usual reason.
needs: [writer-config]
questions:
  - "Is the failure recent, or left from an earlier start? `hudi-rca table timeline TABLE` shows whether the job has committed since."
steps:
  - do: Set {key|the setting that the message names}.
    variants: [setting]
  - do: Check the address, the credentials and the TLS files in the config as the job resolved it, and try them from the driver's host.
  - do: When this config was copied from another stream, look for settings that are empty or still name that stream.
ladders: [L12]
sources:
  - https://github.com/apache/hudi/issues/10174
  - https://github.com/apache/hudi/issues/10177
  - https://github.com/apache/hudi/issues/6842
  - https://github.com/apache/hudi/issues/5824
  - https://hudi.apache.org/docs/troubleshooting
examples:
  match:
    - |
      org.apache.hudi.utilities.exception.HoodieSchemaFetchException: Error reading source schema from registry.
      Caused by: java.net.ConnectException: Connection refused
    - |
      java.lang.IllegalArgumentException: Property hoodie.streamer.schemaprovider.registry.url not found
    - |
      java.net.ConnectException: Connection refused
        at org.apache.hudi.utilities.schema.SchemaRegistryProvider.fetchSchemaFromRegistry(SchemaRegistryProvider.java)
    - |
      java.lang.IllegalArgumentException: Could not find a 'KafkaClient' entry in the JAAS configuration. System property 'java.security.auth.login.config' is not set
        at org.apache.hudi.utilities.sources.helpers.KafkaOffsetGen.getNextOffsetRanges(KafkaOffsetGen.java)
    - |
      org.apache.kafka.common.errors.TimeoutException: Failed to get offsets by times in 30000ms
        at org.apache.hudi.utilities.sources.helpers.KafkaOffsetGen.getNextOffsetRanges(KafkaOffsetGen.java)
    - |
      org.apache.hudi.utilities.exception.HoodieSourceTimeoutException: Kafka Source timed out Timeout expired while fetching topic metadata
    - |
      org.apache.kafka.common.errors.TopicAuthorizationException: Not authorized to access topics: [trips]
        at org.apache.hudi.utilities.sources.helpers.KafkaOffsetGen.getNextOffsetRanges(KafkaOffsetGen.java)
    - |
      org.apache.kafka.common.KafkaException: Failed to load SSL keystore /etc/kafka/client.jks of type JKS
        at org.apache.hudi.utilities.sources.helpers.KafkaOffsetGen.getNextOffsetRanges(KafkaOffsetGen.java)
      Caused by: java.nio.file.NoSuchFileException: /etc/kafka/client.jks
    - |
      org.apache.kafka.common.errors.TimeoutException: Timeout expired while fetching topic metadata
        at org.apache.hudi.utilities.sources.helpers.KafkaOffsetGen.checkTopicExists(KafkaOffsetGen.java)
    - |
      org.apache.kafka.common.config.ConfigException: Missing required configuration "schema.registry.url" which has no default value.
        at org.apache.hudi.utilities.sources.AvroKafkaSource.toRDD(AvroKafkaSource.java)
    - |
      io.confluent.kafka.schemaregistry.client.rest.exceptions.RestClientException: Subject 'trips-value' not found.; error code: 40401
        at org.apache.hudi.utilities.deser.KafkaAvroSchemaDeserializer.deserialize(KafkaAvroSchemaDeserializer.java)
  miss:
    - |
      org.apache.kafka.common.errors.SerializationException: Unknown magic byte!
        at org.apache.hudi.utilities.sources.AvroKafkaSource.fetchNewData(AvroKafkaSource.java)
    - |
      org.apache.kafka.common.errors.TimeoutException: Timeout expired while fetching topic metadata
        at org.apache.hudi.utilities.callback.kafka.HoodieWriteCommitKafkaCallback.call(HoodieWriteCommitKafkaCallback.java)
