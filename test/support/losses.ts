// The recordings of fixtures/lab/rows/losses.py: a table that lost rows or updates, with its event log and its writer's options.
import { dirname, join } from "node:path";
import { storedStates } from "./row-tables.js";

const states = storedStates("losses");

/** `name` is without its release. */
export function loss(name) {
  const state = Object.values(states).find((each) => each.name.replace(/-[\d.]+$/, "") === name);
  const folder = dirname(state.table);
  const [eventLog, writer] = [join(folder, "eventlog"), join(folder, "writer.properties")];
  return { ...state, eventLog, writer, everything: [eventLog, writer, state.table] };
}
