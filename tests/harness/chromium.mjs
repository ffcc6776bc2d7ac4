// Headless Chromium on a page of this repository's files, served on loopback.

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const BROWSER_ENTRY = new URL("../../packages/js/dist/browser.mjs", import.meta.url);

/** The file in the environment variable `variable`, else the first of `names` on PATH. */
export function findProgram(variable, names) {
  const setting = process.env[variable];
  if (setting && !existsSync(setting)) throw new Error(`${variable}: no file ${setting}`);
  const folders = process.env.PATH.split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return setting || onPath.find((path) => existsSync(path));
}

/** FLAKELINE_CHROMIUM, else the first on PATH, else Playwright's own, else undefined. */
export function findChromium() {
  return findProgram("FLAKELINE_CHROMIUM", NAMES) ?? [chromium.executablePath()].find(existsSync);
}

export function launchChromium({ flags = [], ...options } = {}) {
  const executablePath = findChromium();
  if (!executablePath) throw new Error("no Chromium found; run ./dev js chromium");
  return chromium.launch({ executablePath, args: [...FLAGS, ...flags], ...options });
}

/**
 * Calls `use` with a page that can import `/flakeline.mjs`, the package's browser entry, and each
 * of `scripts`, an object of files by URL path. `headers` go on every response.
 */
export async function withPage({ scripts = {}, headers = {}, flags = [] }, use) {
  const files = Object.entries({ "/flakeline.mjs": BROWSER_ENTRY, ...scripts });
  const routes = new Map(
    files.map(([path, file]) => [path, ["text/javascript", readFileSync(file)]]),
  );
  routes.set("/", ["text/html", "<!doctype html><title>Flakeline</title>"]);
  const server = createServer((request, response) => {
    const [type, body] = routes.get(request.url) ?? ["text/plain"];
    response.writeHead(body ? 200 : 404, { "content-type": `${type}; charset=utf-8`, ...headers });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  let browser;
  try {
    browser = await launchChromium({ flags });
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    return await use(page);
  } finally {
    await browser?.close();
    server.close();
  }
}
