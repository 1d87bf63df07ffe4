id: HUDI-RCA-125
title: A rollback collides with a log file or marker that exists
category: defect
mechanism: The rollback of a Merge-on-Read write tried to create a log file or a marker that exists already. Reports show this after a retried task and with two rollbacks of one instant, but no cause has been confirmed.
signatures:
  - class: FileAlreadyExistsException|RemoteException|AlreadyBeingCreatedException
    message: \.log\.\d|\.marker\.APPEND
    context: RollbackHelper|HoodieRollbackException
    unless: LeaseExpired|lease owner
    confidence: medium
needs: [table, executor-log]
steps:
  - do: Run the job again, on executors that will not be reclaimed while it runs.
  - do: See that no second job, such as an async cleaner, rolls back the same instant.
sources:
  - https://github.com/apache/hudi/issues/9796
  - https://github.com/apache/hudi/issues/11767
  - https://github.com/apache/hudi/issues/8525
examples:
  match:
    - |
      org.apache.hadoop.fs.FileAlreadyExistsException: /t/.f1_20240811184332421.log.2_1-0-1 already exists
        at org.apache.hudi.table.action.rollback.BaseRollbackHelper.maybeDeleteAndCollectStats(BaseRollbackHelper.java)
  miss:
    - |
      org.apache.hadoop.fs.FileAlreadyExistsException: /t/.hoodie/20210921151138.commit.requested
