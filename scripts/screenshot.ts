// Makes the README's picture from the bundled recording.
import { execFileSync } from "node:child_process";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "../test/support/browser.js";

const file = join(tmpdir(), "hudi-rca-screenshot.html");
execFileSync(process.execPath, ["bin/hudi-rca.js", "phases", "fixtures/samples/upsert.eventlog.gz", "--html", file]);

const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1180, height: 760 } });
await page.goto(pathToFileURL(file).href);
await page.locator(".interactive .thick svg.is-write").last().click({ force: true });
await page.locator("h1").click();
await page.screenshot({ path: "docs/report.png" });
await browser.close();
