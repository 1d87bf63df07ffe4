id: HUDI-RCA-020
title: A forgotten savepoint blocks archival
category: input/config
mechanism: Archival stops at the earliest savepoint. The active timeline then grows for weeks, until it is too large for the timeline server.
signatures:
  - class: HoodieRemoteException|HttpResponseException
    message: "status code: 413|Payload Too Large"
    confidence: medium
    says: The timeline is too large for the timeline server. A savepoint is the first thing to look for.
symptoms: [stalled]
needs: [table]
steps:
  - do: When writes fail on the timeline's size, do without the timeline server until it has shrunk.
    set: { hoodie.embed.timeline.server: false }
  - do: Ask whoever took the savepoint whether it can be released. Avoid `hoodie.archive.beyond.savepoint`, which can make the files of archived commits look uncommitted.
    loss: The table can never again be restored to that point, and the next clean deletes the files that it protected.
    precondition: Nobody needs to restore to the savepoint or to query the table as of that time.
    gate: destructive
    proof: release-savepoint
  - do: Leave archival's schedule alone until then, and afterwards let it catch up in small rounds.
    counterIntuitive: While the savepoint stands, archiving more often removes nothing.
sources:
  - Apache Hudi's failure catalog (hudi-rca skill)
reproduced: [0.15.0, 1.2.0]
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieRemoteException: Failed to initialise timeline remotely in server, status code: 413
  miss:
    - |
      org.apache.hudi.exception.HoodieRemoteException: status code: 500, reason phrase: Server Error
