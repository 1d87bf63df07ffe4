id: L3
title: Safe-deletion protocol
summary: The only way in which anything leaves a Hudi table. A human carries it out; this tool never names the files or writes the commands.
steps:
  - do: Tell those who depend on the table.
  - do: Pause every writer.
  - do: Take a savepoint.
  - do: Prove in two independent ways that the table does not need what is to go. On any doubt, stop, since a mistake corrupts the table without an error.
  - do: Keep a copy of it elsewhere.
  - do: Only now does the person in charge make the change. When the metadata table lists a file that is removed, it must then be rebuilt.
    loss: Rows that only the removed files hold are lost, with no error.
    precondition: Each step above is done.
    gate: destructive
    proof: remove-dangling-file
  - do: Confirm that the failing operation, or the validator, passes.
  - do: Resume the writers.
  - do: After a few good commits, pause again and release the savepoint.
    loss: The table can never again be restored to that point, and the next clean deletes the files that it protected.
    precondition: Queries of the repaired table return the rows that you expect.
    gate: destructive
    proof: release-savepoint
