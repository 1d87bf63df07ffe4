// Reads an application's event log from a Spark History Server, through its REST API:
// https://spark.apache.org/docs/latest/monitoring.html#rest-api
import { unescape as unescapeUrl } from "node:querystring";
import { describeError, InputError } from "../core/errors.js";
import { type File, NotFoundError } from "./entry.js";
import { memoryFile, readWhole, sequentialFile } from "./memory.js";

export const HTTP_URL = /^https?:\/\//i;

/** Any page of an application in the server's UI, or any of its REST resources. The attempt, where there is one, is a number. */
const APPLICATION_PATH = /^(?<base>.*?)\/(?:history|api\/v1\/applications)\/(?<id>[\w.-]+)(?<attempt>\/\d+)?(?:\/.*)?$/;
/** One log inside the zip, which `open` picks once it has the zip. */
const ENTRY_PATH = /\/api\/v1\/applications\/.+\/logs\/./;

/**
 * Gives the zip of the application's logs. It makes one request, to the server that the URL names, and follows no redirect.
 * The server makes the zip as it sends it and cannot send a part of it, so the zip is held in memory.
 */
export async function downloadEventLog(location: string): Promise<File> {
  const { url, headers } = requestFor(location);
  const facts = { name: "logs", location: url, size: null, modified: null };
  try {
    // The build hides the bare name `fetch` from the libraries that it bundles.
    const response = await globalThis.fetch(url, { headers, redirect: "manual" });
    if (!response.ok || !response.body) throw await explainRefusal(url, response);
    const zip = await readWhole(sequentialFile(facts, () => response.body as AsyncIterable<Buffer>));
    if (zip.toString("latin1", 0, 2) === "PK") return memoryFile(facts, zip);
    throw new InputError(`${url} answered with something other than a zip, perhaps a sign-in page. ${BY_HAND}`);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${url} could not be downloaded: ${describeError((error as Error).cause ?? error)}`);
  }
}

const BY_HAND = "Use the Download button on the History Server's front page, and pass that file.";

function requestFor(location: string): { url: string; headers: Record<string, string> } {
  const given = URL.parse(location);
  const path = given && !ENTRY_PATH.test(given.pathname) && APPLICATION_PATH.exec(given.pathname)?.groups;
  if (!given || !path) {
    throw new NotFoundError(
      `${location} is not the URL of an application on a Spark History Server, such as http://host:18080/history/application_1712_0042. Download any other file first.`,
    );
  }
  const url = `${given.origin}${path.base}/api/v1/applications/${path.id}${path.attempt ?? ""}/logs`;
  const signIn = Buffer.from(unescapeUrl(`${given.username}:${given.password}`)).toString("base64");
  return { url, headers: given.username ? { authorization: `Basic ${signIn}` } : {} };
}

async function explainRefusal(url: string, response: Response): Promise<InputError> {
  await response.body?.cancel();
  const { status } = response;
  if (status === 404) return new InputError(`${url}: the History Server does not know this application or attempt.`);
  if (status === 401 || status === 403) return new InputError(`${url} needs a sign-in (HTTP ${status}). ${BY_HAND}`);
  const target = response.headers.get("location")?.split("?")[0];
  return new InputError(
    target
      ? `${url} redirects to ${target}, which was not fetched. If that is the History Server, pass the application's URL there.`
      : `${url} answered with HTTP ${status}. ${BY_HAND}`,
  );
}
