import type { Frame } from "../model.js";

/** `app//`, `java.base/` or `java.base@17.0.2/`, then the class and method. A lambda's class has a slash of its own. */
const CALL = /^(?:[\w.@+-]*\/){0,2}([\w$.]+(?:\/\w+)?)\.([\w$<>-]+)$/;
const JAR = /^ ?~?\[([^\]:]+\.jar)/;

/** Reads `java.base/java.lang.Thread.run(Thread.java:840) ~[?:?]`, with or without `at`. It may be cut short. */
export function parseFrame(text: string): Frame | null {
  const [, call = "", place = "", rest = ""] = /^(?:at\s+)?([^\s(]+) ?(?:\(([^)]*)\)?(.*))?$/.exec(text) ?? [];
  const [, name, method] = CALL.exec(call) ?? [];
  if (!name || !method) return null;
  const [, file = null, line] = /^(?:[\w.@+-]{1,80}\/)?([\w$-]+\.\w+)(?::(\d+))?$/.exec(place) ?? [];
  return { class: name, method, file, fileLine: line ? Number(line) : null, jar: JAR.exec(rest)?.[1] ?? null };
}

/** `org.apache.hudi.io.HoodieMergeHandle.write(HoodieMergeHandle.java:343)`. */
export function frameText({ class: name, method, file, fileLine }: Frame): string {
  const place = fileLine === null ? file : `${file}:${fileLine}`;
  return `${name}.${method}${place === null ? "" : `(${place})`}`;
}

/**
 * Whether a frame is in Hudi's own code, under its present or its first package name. The libraries that its bundles
 * shade do not count.
 */
export function isHudiFrame(frame: Frame): boolean {
  return /^(?:org\.apache\.(?:hudi|spark\.sql\.hudi)|com\.uber\.hoodie)\.(?!(?:org|com|io\.(?:javalin|netty))\.)/.test(
    frame.class,
  );
}
