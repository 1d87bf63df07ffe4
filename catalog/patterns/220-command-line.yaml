id: HUDI-RCA-220
title: A Hudi utility refuses its command line
category: input/config
mechanism: An option is missing, unknown to this release, or split in two by the shell. Nothing has been read or written.
signatures:
  - class: ParameterException|MissingCommandException
    frame: beust\.jcommander\.
  - message: There is no hudi table\. Please use connect command
    alone: true
    says: hudi-cli has no table yet. Run `connect --path` first.
steps:
  - do: Put Spark's options before the jar and Hudi's after it, each `--hoodie-conf` with one quoted `key=value`. See that no space follows a backslash at the end of a line.
    engines: [spark]
  - do: Run the class with `--help` for this release's options.
settled: source
sources:
  - https://github.com/apache/hudi/pull/1898
  - Hudi's source, HoodieStreamer.getConfig
examples:
  match:
    - |
      com.beust.jcommander.ParameterException: The following option is required: [--table-type]
        at com.beust.jcommander.JCommander.validateOptions(JCommander.java)
        at org.apache.hudi.utilities.streamer.HoodieStreamer.getConfig(HoodieStreamer.java)
    - |
      java.lang.NullPointerException: There is no hudi table. Please use connect command to set table first
  miss:
    - |
      com.beust.jcommander.ParameterException: The following option is required: [--input]
        at com.beust.jcommander.JCommander.validateOptions(JCommander.java)
        at com.example.Loader.main(Loader.java)
