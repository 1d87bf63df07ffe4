id: L10
title: Read lag during a backfill
summary: While one large source instant is read in chunks, lag stands still and then drops at once.
steps:
  - do: Confirm that commits land and carry data.
  - do: Find out which part of the checkpoint the lag metric follows.
  - do: When each round reads exactly its limit, raise the limit for the backfill.
    set: { --source-limit: higher }
    counterIntuitive: More executors cannot read past the limit.
  - do: Check that dynamic allocation can grow enough for the backlog.
