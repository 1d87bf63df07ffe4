import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { launchBrowser } from "../support/browser.js";
import { cli } from "../support/cli.js";
import { recording } from "../support/recordings.js";
import { storedStates } from "../support/row-tables.js";
import { scratch, scratchFile } from "../support/scratch.js";

const browser = await launchBrowser();
afterAll(() => browser.close());

const bloom = recording("cow-bloom-1.2.0");
const failed = recording("executor-oom-write-0.15.0");

/** Opens the page that a command writes. The test fails if the page logs anything or asks for anything. */
async function pageOf(args, options = {}) {
  const file = join(scratch(), "report.html");
  const { stderr } = await cli([...args, "--html", file]);
  expect(stderr).toContain("Wrote");
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const seen = [];
  page.on("console", (message) => seen.push(message.text()));
  page.on("pageerror", (error) => seen.push(error.message));
  page.on("request", (request) => seen.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(seen).toEqual([pathToFileURL(file).href]);
  });
  await page.goto(pathToFileURL(file).href);
  if (options.javaScriptEnabled !== false && (await page.locator(".chart").count()) > 0)
    await page.waitForSelector(".interactive");
  return page;
}

const eventually = (read) => expect.poll(read, { timeout: 10_000 });

const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };
const ticksOf = (page) => page.locator(".axis text").allTextContents();
/** Waits until the chart has been drawn for the last input. */
const drawn = (page) =>
  page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
const zoomOf = (page) => page.locator(".chart").evaluate(({ __zoom: { k, x } }) => ({ k, x }));

async function centreOf(locator) {
  await drawn(locator.page());
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Moves fingers through the browser's own input, in steps between which the chart is drawn again. */
async function touch(page, from, to) {
  const session = await page.context().newCDPSession(page);
  const at = (share) =>
    from.map(({ x, y }, id) => ({ id, x: x + (to[id].x - x) * share, y: y + (to[id].y - y) * share }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (let step = 1; step <= 10; step++) {
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(step / 10) });
    await drawn(page);
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test("the chart follows a pinch and a drag, and a swipe up scrolls the page", async () => {
  const page = await pageOf(["phases", bloom.eventLog], PHONE);
  await page.locator(".chart").evaluate((chart) => chart.scrollIntoView({ block: "center" }));
  const scrolled = await page.evaluate("scrollY");
  const { x, y } = await centreOf(page.locator(".thick").first());
  const fingers = (apart) => [-1, 1].map((side) => ({ x: x + (side * apart) / 2, y }));
  await touch(page, fingers(50), fingers(300));
  const pinched = await zoomOf(page);
  expect(pinched.k).toBeCloseTo(6, 1);
  await touch(page, [{ x: 320, y }], [{ x: 70, y }]);
  expect((await zoomOf(page)).x).toBeCloseTo(pinched.x - 250, 0);
  await touch(page, [{ x, y }], [{ x, y: y - 150 }]);
  await eventually(() => page.evaluate("scrollY")).toBeGreaterThan(scrolled + 50);
});

test("a tapped stage's details come into view", async () => {
  const page = await pageOf(["phases", bloom.eventLog], { ...PHONE, viewport: { width: 390, height: 480 } });
  await page
    .locator(".thick")
    .first()
    .evaluate((row) => row.scrollIntoView({ block: "end" }));
  const { x, y } = await centreOf(page.locator(".thick rect.is-write").first());
  await page.touchscreen.tap(x, y);
  await eventually(() => page.locator(".details h3").textContent()).toMatch(/^Stage/);
  expect((await page.locator(".details h3").boundingBox()).y).toBeLessThan(300);
});

test("a click that slips by a pixel opens the stage, and the wheel still scrolls the page", async () => {
  const page = await pageOf(["phases", bloom.eventLog]);
  const { x, y } = await centreOf(page.locator(".thick svg.is-write > rect").last());
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 1, y);
  await drawn(page);
  await page.mouse.up();
  expect(await page.locator(".details h3").textContent()).toMatch(/^Stage \d+: write/);
  await page.mouse.wheel(0, 200);
  await eventually(() => page.evaluate("scrollY")).toBeGreaterThan(0);
  expect((await zoomOf(page)).k).toBe(1);
});

test("after a pan away from the selection, zooming stays where the reader is", async () => {
  const page = await pageOf(["phases", bloom.eventLog]);
  await page.locator(".chart").focus();
  for (const key of ["ArrowRight", "+", "+", ...Array(8).fill("Shift+ArrowRight")]) await page.keyboard.press(key);
  const { width } = await page.locator(".chart").boundingBox();
  const centre = ({ k, x }) => (width / 2 - x) / k / width;
  const before = centre(await zoomOf(page));
  await page.keyboard.press("+");
  expect(before).toBeGreaterThan(0.5);
  expect(centre(await zoomOf(page))).toBeCloseTo(before, 2);
});

test("the right arrow leads from a batch into it, and the batch that was asked for is marked", async () => {
  const page = await pageOf(["phases", recording("streaming-1.2.0").eventLog, "--batch", "2"]);
  expect(await page.locator(".bars .in-focus").allInnerTexts()).toEqual([expect.stringMatching(/^batch 2\s+\d/)]);
  const { x } = await centreOf(page.locator(".focus"));
  const { y } = await centreOf(page.locator(".thin").first());
  await page.mouse.click(x, y);
  expect(await page.locator(".details h3").textContent()).toMatch(/^batch 2/);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  expect(await page.locator(".details").textContent()).toContain("in batch 2");
});

test("the skewed stage names its write, and its slowest task's executor, partition and file", async () => {
  const skewed = recording("skew-0.15.0");
  const page = await pageOf(["phases", skewed.eventLog, "--table", skewed.table()]);
  await page.getByRole("button", { name: "Show on timeline" }).first().click();
  expect(await page.locator(".details").innerText()).toMatch(
    /Part of the upsert of trips[\s\S]*Slowest task\s+task \d+[\s\S]*Its executor\s+driver\s+Its partition\s+\w+\s+Its file\s+[\da-f-]{36}/,
  );
});

test("the pin of a failure opens its innermost cause", async () => {
  const page = await pageOf(["diagnose", recording("null-key-1.2.0").eventLog]);
  await page.locator(".pins").first().scrollIntoViewIfNeeded();
  const { x, y } = await centreOf(page.locator(".pin.is-failed path").last());
  await page.mouse.click(x - 2, y);
  expect(await page.locator(".details .bad").textContent()).toMatch(/HoodieKeyException.*cannot be null/);
});

test("a record's life has a lane for each partition that holds it", async () => {
  const { table } = Object.values(storedStates("causes")).find(({ name }) => name.includes("partition-changed"));
  const { examples } = JSON.parse((await cli(["table", "duplicates", table, "--json"])).stdout);
  const page = await pageOf(["table", "record", table, examples[0].recordKey]);
  expect(await page.locator(".lane").count()).toBe(2);
  expect(await page.locator(".thick svg.is-live").count()).toBe(2);
});

test("compactions have a lane of their own", async () => {
  const page = await pageOf(["table", "timeline", recording("mor-compaction-1.0.2").table()]);
  const lanes = await page.locator(".lane p").allTextContents();
  expect(lanes.map((label) => label.split(":")[0])).toEqual(expect.arrayContaining(["writes", "compactions"]));
  expect(lanes.join()).not.toContain("commit");
});

test("the legend names every colour of the chart", async () => {
  const page = await pageOf(["diagnose", failed.eventLog]);
  const fillsIn = async (selector) => new Set((await page.locator(selector).innerHTML()).match(/\bis-[\w-]+/g));
  expect(await fillsIn(".legend")).toEqual(await fillsIn(".chart"));
});

test("zooms, pans and resets", async () => {
  const page = await pageOf(["phases", bloom.eventLog]);
  const ticks = () => ticksOf(page);
  await eventually(ticks).toContain("0");
  await page.locator(".chart").hover();
  await page.keyboard.down("Control");
  for (let turn = 0; turn < 4; turn++) await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await eventually(ticks).not.toContain("0");
  const zoomed = await ticks();
  await page.mouse.down();
  await page.mouse.move(100, 300, { steps: 3 });
  await page.mouse.up();
  await eventually(ticks).not.toEqual(zoomed);
  await page.getByRole("button", { name: "Reset" }).click();
  await eventually(ticks).toContain("0");
});

test("a stage shows its name on hover, and its details on a click", async () => {
  const page = await pageOf(["phases", bloom.eventLog]);
  const write = await centreOf(page.locator(".thick svg.is-write > rect").last());
  await page.mouse.move(write.x, write.y);
  expect(await page.locator(".tip").textContent()).toMatch(/^Stage \d+: write/);
  await page.mouse.click(write.x, write.y);
  const details = await page.locator(".details").textContent();
  for (const part of ["Shuffle read", "median", "Why this phase", "org.apache.hudi"]) expect(details).toContain(part);
});

test("works by keyboard", async () => {
  const page = await pageOf(["phases", bloom.eventLog]);
  await page.locator(".chart").focus();
  for (const key of ["ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  expect(await page.locator(".details h3").textContent()).toMatch(/^Stage 0/);
  await page.keyboard.press("Escape");
  expect(await page.locator(".details").textContent()).toBe("");
});

test("a finding lights its evidence", async () => {
  const page = await pageOf(["phases", recording("skew-0.15.0").eventLog]);
  await page.getByRole("button", { name: "Show on timeline" }).first().click();
  await eventually(() => page.locator(".lit").count()).toBeGreaterThan(0);
  expect(await page.locator(".faded").count()).toBeGreaterThan(0);
  expect(await page.locator(".details h3").textContent()).toMatch(/^Stage \d+/);
});

test("the first screen of a failure has the verdict and the marked timeline, with scripts off and in print", async () => {
  const page = await pageOf(["diagnose", failed.eventLog], { javaScriptEnabled: false });
  for (const media of ["screen", "print"]) {
    await page.emulateMedia({ media });
    expect(await page.locator("header").innerText()).toMatch(/HUDI-RCA-015/);
    expect(await page.locator(".chart").innerText()).toContain("lost executor");
    const { y, height } = await page.locator(".chart").boundingBox();
    expect(y + height).toBeLessThan(800);
    expect(await page.getByRole("button").count()).toBe(0);
  }
});

test("markup in the evidence stays text", async () => {
  const markup = "</script><img src=x onerror=alert(1)><!--'`";
  const log = readFileSync(recording("null-key-1.2.0").eventLog, "utf8").replace(
    /trips|null-key|trip_id|Job\.java/g,
    markup,
  );
  const page = await pageOf(["diagnose", scratchFile(log)]);
  await page.locator(".chart").focus();
  for (let step = 0; step < 30; step++) {
    await page.keyboard.press("ArrowRight");
    expect(await page.locator("img").count()).toBe(0);
  }
  expect(await page.locator("main").innerText()).toContain("</script><img src=x");
  expect(await page.locator("script").count()).toBe(2);
});

describe.each([
  ["phases", ["phases", recording("streaming-1.2.0").eventLog]],
  ["diagnose", ["diagnose", failed.dir]],
  ["compare", ["compare", recording("cow-simple-1.2.0").eventLog, bloom.eventLog]],
  ["table timeline", ["table", "timeline", recording("old-savepoint-1.2.0").table()]],
  ["table layout", ["table", "layout", bloom.table()]],
  ["table health", ["table", "health", recording("pending-plans-1.2.0").table()]],
])("the page of %s", (_, args) => {
  test.each([
    ["light", 1280],
    ["dark", 380],
  ])("passes an accessibility scan and fits the screen: %s, %i wide", async (colorScheme, width) => {
    const page = await pageOf(args, { colorScheme, viewport: { width, height: 800 } });
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate("axe.run()");
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(width);
  });

  test.each([
    ["a phone", "screen", 390],
    ["A4", "print", 718],
  ])("has no table that is wider than %s", async (_name, media, width) => {
    const page = await pageOf(args, { viewport: { width, height: 800 } });
    await page.emulateMedia({ media });
    const isClipped = (boxes) => boxes.some(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth);
    expect(await page.locator("main, .table").evaluateAll(isClipped)).toBe(false);
  });
});
