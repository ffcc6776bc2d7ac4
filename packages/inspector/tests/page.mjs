// The built page in a browser, served as `./dev inspector` serves it, and ways to use it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { launchChromium } from "../../../tests/harness/chromium.mjs";

const SERVE = fileURLToPath(new URL("../scripts/serve.mjs", import.meta.url));

/** Calls `use` with the browser and the address that the server printed. */
export async function withInspector(use, launch = launchChromium) {
  const server = spawn(process.execPath, [SERVE], { stdio: ["ignore", "pipe", "inherit"] });
  let browser;
  try {
    const [printed] = await once(server.stdout, "data");
    browser = await launch();
    return await use(browser, /http:\S+/.exec(printed)[0]);
  } finally {
    await browser?.close();
    server.kill();
  }
}

/** Waits until the page has started, no job is running and the charts are drawn. */
export function settled(page) {
  return page.evaluate(async () => {
    for (let idleFrames = 0; idleFrames < 3; ) {
      await new Promise(requestAnimationFrame);
      idleFrames = document.querySelector("progress, #app:empty") ? 0 : idleFrames + 1;
    }
  });
}

export const shown = (page) => page.locator(".view:not([hidden])");
export const fact = (page, name) => shown(page).locator(`dt:text-is("${name}") + dd`).textContent();
export const button = (page, name) => shown(page).getByRole("button", { name, exact: true });
export const link = (page, name) => shown(page).getByRole("link", { name, exact: true }).first();
export const control = (page, label) => shown(page).getByLabel(label, { exact: true });
export const alert = (page) => shown(page).getByRole("alert").textContent();
export const notices = (page) => shown(page).locator(".notice").allTextContents();
export const hash = (page) => page.evaluate(() => location.hash);

/** The label, or else the text, of the control that has the focus. */
export const focused = (page) =>
  page.evaluate(() => {
    const control = document.activeElement;
    if (control === document.body) return undefined;
    return control.ariaLabel ?? (control.labels?.[0] ?? control).textContent;
  });

export async function rows(page, name) {
  const table = shown(page).locator(`[aria-label="${name}"] tbody`);
  await table.waitFor({ state: "attached" });
  return table.evaluate((body) =>
    [...body.rows].map((row) => [...row.cells].map((cell) => cell.textContent)),
  );
}

/** What a button writes to the clipboard, which Firefox would not let a test read. */
export async function copied(page, name) {
  await page.evaluate(() => {
    const write = navigator.clipboard.writeText.bind(navigator.clipboard);
    navigator.clipboard.writeText = async (text) => {
      await write(text);
      window.copied = text;
    };
  });
  await button(page, name).click();
  await shown(page).getByText("Copied").waitFor();
  return page.evaluate(() => window.copied);
}

/** The file that a button saves in the empty `folder`. Playwright has no event for that in Firefox. */
export async function download(page, name, folder) {
  await button(page, name).click();
  for (let tries = 0; tries < 300; tries++) {
    const [file, other] = readdirSync(folder);
    const isWhole = file && !other && !/\.(crdownload|part)$/.test(file);
    const text = isWhole && readFileSync(join(folder, file), "utf8");
    if (text) return text;
    await setTimeout(100);
  }
  throw new Error(`“${name}” saved nothing`);
}

/** Goes to another address in the page, such as `#plan`. */
export async function visit(page, hash) {
  await page.evaluate((hash) => location.assign(hash), hash);
  await settled(page);
}

/** Over BiDi, `fill` would add to a number box's text. */
export async function retype(box, text) {
  await box.press("ControlOrMeta+A");
  await box.pressSequentially(text);
}

export async function back(page) {
  await page.evaluate(
    () =>
      new Promise((done) => {
        addEventListener("hashchange", () => done(), { once: true });
        history.back();
      }),
  );
  await settled(page);
}

/** Chooses files, given as their contents by their names. */
export async function chooseFiles(page, contents) {
  const files = Object.entries(contents).map(([name, content]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(content),
  }));
  await shown(page).locator("input[type=file]").setInputFiles(files);
  await settled(page);
}

export const choose = (page, content, name = "input.txt") => chooseFiles(page, { [name]: content });
