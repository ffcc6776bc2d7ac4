// The page as a user meets it, in two browsers. Every test also fails on a page error, or on any
// request but the page's own.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, test } from "node:test";
import { launchChromium } from "../../../tests/harness/chromium.mjs";
import { launchFirefox } from "../../../tests/harness/firefox.mjs";
import chain from "./browser/chain.mjs";
import clock from "./browser/clock.mjs";
import everywhere from "./browser/everywhere.mjs";
import id from "./browser/id.mjs";
import list from "./browser/list.mjs";
import plan from "./browser/plan.mjs";
import { settled, withInspector } from "./page.mjs";

async function checkAll(t, browser, address, downloadsPath) {
  const context = await browser.newContext({ timezoneId: "Asia/Kolkata", locale: "en-GB" });
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => {
    const isOwn = request.url().split("#")[0] === address && request.method() === "GET";
    if (!isOwn && !/^(blob:|data:|file:)/.test(request.url())) faults.push(request.url());
  });

  // A new tab for each test would take longer than most tests do.
  const page = await context.newPage();
  const check = (name, start, body) =>
    t.test(name, async () => {
      await page.goto("about:blank");
      faults.length = 0;
      await page.goto(address + start);
      await settled(page);
      await body(page, { faults, downloadsPath });
      assert.deepEqual(faults, []);
    });
  for (const view of [id, list, plan, chain, clock, everywhere]) await view(check);
}

describe("the page", { concurrency: true }, () => {
  for (const [name, launch] of [
    ["Chromium", launchChromium],
    ["Firefox", launchFirefox],
  ]) {
    test(`in ${name}`, async (t) => {
      const downloadsPath = mkdtempSync(join(tmpdir(), "inspector-"));
      t.after(() => rmSync(downloadsPath, { recursive: true }));
      await withInspector(
        (browser, address) => checkAll(t, browser, address, downloadsPath),
        () => launch({ downloadsPath }),
      );
    });
  }
});
