import { marksOf } from "../evidence.js";
import { fromColumns, type Payload } from "../payload.js";
import { InteractiveChart } from "./timeline.js";

async function readPayload(): Promise<Payload> {
  const packed = atob(document.querySelector("#payload")?.textContent ?? "");
  const bytes = new Uint8Array(packed.length).map((_, index) => packed.charCodeAt(index));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return fromColumns(await new Response(json).json()) as Payload;
}

const { figure, findings } = await readPayload();
const timeline = new InteractiveChart(document.querySelector("#timeline") as HTMLElement, figure);
for (const button of document.querySelectorAll<HTMLElement>("[data-finding]")) {
  const evidence = findings[Number(button.dataset.finding)] ?? [];
  button.addEventListener("click", () => timeline.show(marksOf(evidence, figure)));
}
document.documentElement.classList.add("interactive");
