// Tells whether an example shows a signature. The build cannot use the real matcher, which needs the built catalog,
// so this reads the example's lines directly. The tests then run every example through a whole diagnosis.
import type { Signature } from "../src/catalog/patterns.js";

const FRAME = /^ *at ([\w.$<>]+)\(.*$/gm;
const FIRST_CLASS = /^.*?[.$](\w*(?:Exception|Error))\b(?:: ?)?/;
const END_OF_MESSAGE = /\n *at |\nCaused by|\n$/;

/** The signature's phases are left out, since a phase comes from other evidence than a trace. */
export function showsSignature(example: string, signature: Omit<Signature, "cues">): boolean {
  const { class: classes, message, frame, context, unless } = signature;
  const calls = [...example.matchAll(FRAME)].map(([, call = ""]) => call);
  // A diagnosis matches `context` and `unless` against frames in this form.
  const text = example.replace(FRAME, "$1()");
  const fits = ({ name, said }: Thrown): boolean =>
    (name === undefined ? message !== undefined : (classes?.split("|").includes(name) ?? true)) &&
    RegExp(message ?? "").test(said);
  return (
    exceptionsIn(example).some(fits) &&
    (!frame || calls.some((call) => RegExp(frame).test(call))) &&
    (!context || RegExp(context, "m").test(text)) &&
    !(unless && RegExp(unless, "m").test(text))
  );
}

interface Thrown {
  /** The simple name of its class, which a message on its own lacks. */
  name: string | undefined;
  said: string;
}

/** Each line that is not a frame may start an exception. */
function exceptionsIn(example: string): Thrown[] {
  return [...example.matchAll(/^(?! *at ).+/gm)].map(({ index }) => {
    const [whole = ""] = example.slice(index).split(END_OF_MESSAGE);
    return { name: FIRST_CLASS.exec(whole)?.[1], said: whole.replace(FIRST_CLASS, "") };
  });
}
