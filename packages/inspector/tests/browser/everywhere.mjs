// What holds in every view.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import axe from "axe-core";
import { A, message } from "../inputs.mjs";
import { choose, fact, shown, visit } from "../page.mjs";

const MARKUP = "<img src=x id=injected><b id=injected>";
const LONG = "a_very_long_name_".repeat(8);
const VIEWS = [
  ["#id"],
  [`#id?q=${A}`],
  ["#id?q=https://discord.com/channels/81384788765712384/175928847299117063"],
  ["#list?sample=1&layout=twitter"],
  ["#list", `${LONG}1,${LONG}2\n${A},${A}`],
  ["#plan"],
  ["#chain?sample=1&code=total_mismatch"],
  ["#chain", message(null, 5, 5, LONG, LONG)],
  ["#clock?sample=1&event=19"],
];

async function violations() {
  // To preload, axe would fetch the page's styles.
  const found = await window.axe.run({ preload: false, resultTypes: ["violations"] });
  return found.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

export default async function (check) {
  await check("pasted text stays text in every view", "", async (page) => {
    const json = JSON.stringify(MARKUP);
    for (const [start, content] of [
      ["#list?layout=twitter", `id,${MARKUP}\n${A},1\n${MARKUP},2`],
      [
        "#chain",
        `{"topic":${json},"key":${json},"offset":1,"headers":["created-at",${json}]}\n${MARKUP}`,
      ],
      ["#clock?pattern=(?<host>.*) (?<clock>{.*}) (?<event>.*)", `${MARKUP} {${json}:1} ${MARKUP}`],
    ]) {
      await visit(page, start);
      await choose(page, content, MARKUP);
      await shown(page).locator("canvas, .diagram").first().hover();
      assert.ok((await shown(page).locator("td, .text").allTextContents()).includes(MARKUP), start);
    }
    for (const start of [`#id?q=${MARKUP}&layout=${MARKUP}`, `#plan?layout=${MARKUP}`]) {
      await visit(page, start);
      assert.equal(await page.getByLabel("Layout text").last().inputValue(), MARKUP);
    }
    assert.equal(await page.locator("#injected").count(), 0);
  });

  await check("the built file works from disk", "", async (page) => {
    await page.goto(
      `${new URL("../../dist/index.html", import.meta.url)}#list?sample=1&layout=twitter`,
    );
    assert.equal(await fact(page, "Duplicates"), "2");
  });

  await check(
    "the policy stops requests from the page and from its workers",
    "#clock",
    async (page, { faults }) => {
      let requests = 0;
      const server = createServer((_, response) => response.end(String(++requests)));
      await once(server.listen(0, "127.0.0.1"), "listening");
      try {
        const url = `http://127.0.0.1:${server.address().port}/`;
        const send = (url) =>
          fetch(url, { method: "POST", mode: "no-cors" }).then(
            () => "sent",
            () => "refused",
          );
        assert.equal(await page.evaluate(send, url), "refused");
        // In this tab, each worker's source ends by sending a request and telling how that went.
        const tab = await page.context().newPage();
        await tab.addInitScript((probe) => {
          const { createObjectURL } = URL;
          URL.createObjectURL = (blob) =>
            createObjectURL(new Blob([blob, probe], { type: blob.type }));
          const channel = new BroadcastChannel("probe");
          window.outcome = new Promise((done) => {
            channel.onmessage = ({ data }) => done(data);
          });
          // A worker ends with its job, so it is given none.
          Worker.prototype.postMessage = () => {};
        }, `;(${send})("${url}").then((outcome) => new BroadcastChannel("probe").postMessage(outcome))`);
        await tab.goto(`${page.url()}?sample=1`);
        assert.equal(await tab.evaluate(() => window.outcome), "refused");
        await tab.close();
        assert.equal(requests, 0);
      } finally {
        server.close();
      }
      // The browser logs each refusal.
      faults.length = 0;
    },
  );

  await check(
    "nothing overflows a phone, and axe finds nothing in light or dark",
    "",
    async (page) => {
      // axe judges the markup and the colours, which are the same in every browser.
      const hasAxe = page.context().browser().browserType().name() === "chromium";
      if (hasAxe) await page.evaluate(axe.source);
      for (const [colorScheme, width] of hasAxe
        ? [
            ["light", 1200],
            ["dark", 320],
          ]
        : [["dark", 320]]) {
        if (hasAxe) await page.emulateMedia({ colorScheme });
        await page.setViewportSize({ width, height: 800 });
        for (const [start, content] of VIEWS) {
          await visit(page, start);
          if (content) await choose(page, content, LONG);
          const overflow = await page.evaluate(
            () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
          );
          assert.equal(overflow, 0, start);
          if (hasAxe)
            assert.deepEqual(await page.evaluate(violations), [], `${start}, ${colorScheme}`);
        }
      }
    },
  );
}
