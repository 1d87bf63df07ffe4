id: HUDI-RCA-286
title: Clustering wrote no file
category: defect
mechanism: Hudi will not complete a clustering that replaces files with none. The files of its plan gave no rows, as when all of theirs have been deleted. The plan stays pending, and fails again.
signatures:
  - message: Clustering plan produced 0 WriteStatus for (?<instant>\d{14,20})
    alone: true
    says: The plan at {instant} gave no output.
steps:
  - do: Find {instant|the plan} with `hudi-rca table timeline`, and see whether a query finds any rows in its file groups.
  - do: Turn clustering off to let writes go on. Those file groups stay closed to updates while the plan is pending.
    set: { hoodie.clustering.inline: false, hoodie.clustering.async.enabled: false }
    engines: [spark]
    gate: decision
settled: source
sources:
  - Hudi's source, SparkRDDTableServiceClient
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieClusteringException: Clustering plan produced 0 WriteStatus for 20240101120000000 #groups: 1 expected at least 1 write statuses
  miss:
    - |
      org.apache.hudi.exception.HoodieClusteringException: Unable to read clustering plan for instant: 20240101120000000
