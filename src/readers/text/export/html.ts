// A log saved as a web page, such as YARN's container log page or a page of Spark's UI, or as Splunk's XML.
import type { Restorer, TextPieces } from "./form.js";

const PAGE =
  /^\s*(?:<\?xml[^>]{0,200}>\s*)?(?:<!--[^>]{0,2000}>\s*)?<(?:!doctype html|html|head|body|pre|div|table|results)\b/i;
const INVISIBLE = ["script", "style", "title"];
const PREFORMATTED = ["pre", "textarea"];
const STARTS_A_LINE = /^(?:br|p|div|tr|li|h\d)$/;

export const recogniseHtml = (sample: string): Restorer | null => (PAGE.test(sample) ? restoreHtml : null);

/** Gives the page's preformatted text, without the menus around it. A page that has none gives all its visible text. */
async function* restoreHtml(saved: TextPieces, note: (words: string) => void): TextPieces {
  const { Parser } = await import("htmlparser2");
  /** Only the elements that matter are tracked. The parser's time grows with the square of the number left open. */
  class FlatParser extends Parser {
    protected override isVoidElement(name: string): boolean {
      return !PREFORMATTED.includes(name) && !INVISIBLE.includes(name);
    }
  }
  note("saved as a web page");
  let [preformatted, other] = ["", ""];
  let [inPreformatted, isInvisible, hasPreformatted] = [false, false, false];
  let cellsInRow = 0;
  const add = (text: string): void => {
    if (inPreformatted) preformatted += text;
    else if (!isInvisible && !hasPreformatted) other += text;
  };
  const parser = new FlatParser({
    ontext: add,
    onopentagname(name) {
      // A tab goes only between cells, so that a first cell with the line's number looks as it does from `cat -n`.
      if ((name === "td" || name === "th") && cellsInRow++ > 0) add("\t");
      if (name === "tr") cellsInRow = 0;
      if (STARTS_A_LINE.test(name)) add("\n");
      isInvisible = INVISIBLE.includes(name);
      inPreformatted ||= PREFORMATTED.includes(name);
      hasPreformatted ||= inPreformatted;
    },
    onclosetag(name) {
      isInvisible = false;
      if (!PREFORMATTED.includes(name)) return;
      add("\n");
      inPreformatted = false;
    },
  });
  for await (const piece of saved) {
    parser.write(piece);
    yield preformatted;
    preformatted = "";
  }
  parser.end();
  yield hasPreformatted ? preformatted : other.replace(/\n[ \t\r]{0,200}(?=\n)/g, "");
}
