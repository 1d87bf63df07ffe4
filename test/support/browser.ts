import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

const onPath = (names) =>
  process.env.PATH.split(delimiter)
    .flatMap((dir) => names.map((name) => join(dir, name)))
    .find((path) => existsSync(path));

/** Starts the Chromium that `CHROMIUM` names or that is on PATH. */
export function launchBrowser() {
  const executablePath = process.env.CHROMIUM ?? onPath(["chromium", "chromium-browser", "google-chrome"]);
  if (!executablePath) throw new Error("Chromium is not on PATH. See docs/development.md.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Starts the Firefox that is on PATH. Playwright needs a patched Firefox, so Puppeteer drives this one. */
export function launchFirefox() {
  const executablePath = onPath(["firefox-esr", "firefox"]);
  if (!executablePath) throw new Error("Firefox is not on PATH. See docs/development.md.");
  return puppeteer.launch({ browser: "firefox", executablePath, defaultViewport: { width: 1280, height: 800 } });
}
