// A job can fail after its write has committed, in the services that follow it. To run it again then writes the batch twice.
import type { Stakes } from "../../catalog/hazards.js";
import { holds, isFlink } from "./conditions.js";
import type { Facts } from "./facts.js";
import { allFrames, qualifiedMethod } from "./origin.js";

/** Hudi calls these only once the commit is on the timeline (BaseHoodieWriteClient.commitStats, HoodieSparkSqlWriter). */
const AFTER_COMMIT =
  /WriteClient\.(?:postCommit|mayBeCleanAndArchive|runTableServicesInline|auto(?:Clean|Archive)OnCommit)$|SqlWriter\S{0,20}\.metaSync$/;
const SAYS_TO_RERUN = /\b(?:run|start|try) (?:the (?:whole )?job )?again\b/i;

// Proof: insert
const BATCH_TWICE: Stakes = {
  loss: "This failure came after a commit, so the batch may already be stored. An insert or bulk insert would store its rows twice.",
  precondition:
    "The job upserts or goes on with the next batch, or `hudi-rca table timeline` shows that its write did not complete.",
};

/** What is at stake in a step that says to run the job again. HoodieStreamer and Flink resume after their last commit. */
export function stakesOfRerun(step: string, facts: Facts): Stakes | null {
  if (!facts.failure || !SAYS_TO_RERUN.test(step) || isFlink(facts) || holds("streamer", facts)) return null;
  const hasCommitted = allFrames(facts.failure.trace).some((frame) => AFTER_COMMIT.test(qualifiedMethod(frame)));
  return hasCommitted ? BATCH_TWICE : null;
}
