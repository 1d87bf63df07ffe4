# Messages and frames in the patterns' examples that the index lacks, by their start, each with the reason why it stands.
# The build refuses any other that no release has.
Column dropping is not allowed: Hudi chooses it among several before it throws, and the index has only fixed messages.
Config conflict(key: Hudi builds it piece by piece in HoodieWriterUtils.
No successful commits under path: It is known from public reports only.
Failed to initialise timeline remotely in server: Apache Hudi's failure catalog has it. No indexed release does.
org.apache.hudi.table.HoodieCopyOnWriteTable: It is of a release before 0.7.0.
