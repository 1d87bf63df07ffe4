import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { launchFirefox } from "../support/browser.js";
import { cli } from "../support/cli.js";
import { recording } from "../support/recordings.js";
import { scratch } from "../support/scratch.js";

test("in Firefox, a click that slips opens the stage, a key zooms and a drag pans", async () => {
  const file = join(scratch(), "report.html");
  await cli(["phases", recording("cow-bloom-1.2.0").eventLog, "--html", file]);
  const browser = await launchFirefox();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  // Tall enough that opening the details does not scroll the chart away from the pointer.
  await page.setViewport({ width: 1280, height: 1200 });
  await page.goto(pathToFileURL(file).href);
  await page.waitForSelector(".interactive");
  const centre = (bar) => {
    const { x, y, width, height } = bar.getBoundingClientRect();
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  };
  await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
  const { x, y } = await page.$eval(".thick svg.is-write > rect", centre);
  const drag = async (pixels) => {
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + pixels, y);
    await page.mouse.up();
  };
  const zoom = () => page.$eval(".chart", ({ __zoom: { k, x } }) => ({ k, x }));
  await drag(1);
  expect(await page.$eval(".details h3", ({ textContent }) => textContent)).toMatch(/^Stage \d+: write/);
  await page.keyboard.press("+");
  const zoomed = await zoom();
  expect(zoomed.k).toBe(2);
  await drag(-100);
  expect((await zoom()).x).toBeCloseTo(zoomed.x - 100, 0);
});
