// The Plan view.

import assert from "node:assert/strict";
import {
  alert,
  back,
  button,
  control,
  copied,
  fact,
  focused,
  hash,
  link,
  retype,
  settled,
} from "../page.mjs";

export default async function (check) {
  await check("the planner follows its widths and epoch", "#plan?layout=twitter", async (page) => {
    assert.equal(await fact(page, "Expires"), "2080-07-10T17:30:30.209Z");
    await page.getByLabel("Epoch").fill("1970-01-01T00:00:00Z");
    await page.getByLabel("Tick").fill("10ms");
    await retype(page.getByLabel("Bits of worker"), "7");
    assert.match(await alert(page), /layout_too_wide/);
    await page.getByLabel("Width of time").press("ArrowLeft");
    const at = (bits) => new Date(10 * 2 ** bits).toISOString();
    assert.equal(await fact(page, "Expires"), at(40));
    assert.equal(await fact(page, "Fits a signed BIGINT until"), at(39));
    assert.equal(await fact(page, "Safe as a JavaScript number until"), at(29));
    assert.equal(await fact(page, "Slots"), "4,096");
    assert.equal(await fact(page, "IDs a second, each slot"), "409,600");
    await button(page, "Remove datacenter").click();
    await button(page, "Add a field").click();
    assert.equal(
      await copied(page, "Copy layout"),
      "epoch=1970-01-01T00:00:00.000Z,tick=10ms,time:40,worker:7,field1:1,sequence:12",
    );
    await page.getByLabel("Start from").selectOption("mastodon");
    assert.equal(await fact(page, "Expires"), "After the year 9999");
  });

  await check(
    "a plan starts from needs, and its layout goes to the ID view",
    "#plan",
    async (page) => {
      await control(page, "Epoch").fill("2025");
      await control(page, "Machines").fill("200");
      await control(page, "Years from now").fill("80");
      await control(page, "Peak IDs a second, each").fill("50,000");
      const layout = "epoch=2025-01-01T00:00:00.000Z,tick=1ms,time:42,worker:8,sequence:6";
      assert.equal(await control(page, "Layout text").inputValue(), layout);
      await control(page, "Machines").fill("9999999");
      assert.match(await alert(page), /takes 7\d bits/);

      await control(page, "Machines").fill("200");
      await link(page, "Decode an ID with it").click();
      await page.getByLabel("An ID, or a link").fill(String(86_400_000 * 2 ** 14 + 3 * 2 ** 6));
      assert.deepEqual(
        [await fact(page, "UTC"), await fact(page, "worker")],
        ["2025-01-02T00:00:00.000Z", "3"],
      );
    },
  );

  await check(
    "an epoch is read as a year, a date, seconds or milliseconds",
    "#plan?layout=tsid",
    async (page) => {
      const [box, text] = [control(page, "Epoch"), control(page, "Layout text")];
      for (const typed of ["2025", "2025-01-01", "1735689600", "1735689600000"]) {
        await box.fill("");
        await box.pressSequentially(typed);
        assert.equal(await box.inputValue(), typed);
        assert.equal(await fact(page, "Expires"), new Date(1735689600000 + 2 ** 42).toISOString());
      }
      await text.fill("epoch=2025,time:41");
      assert.match(await alert(page), /counts milliseconds/);
    },
  );

  await check("the form keeps the user's layout, whatever its spaces", "#plan", async (page) => {
    const [menu, text] = [control(page, "Start from"), control(page, "Layout text")];
    const spaced = "epoch = 0 , tick = 10ms , time : 40 , node : 8";
    await text.fill(spaced);
    await menu.selectOption("discord");
    await menu.selectOption("Your own");
    assert.equal(await text.inputValue(), spaced);
    await retype(control(page, "Bits of node"), "9");
    assert.equal(await text.inputValue(), "epoch=0,tick=10ms,time:40,node:9");
  });

  await check(
    "a double click removes one field, and the focus stays near",
    "#plan?layout=twitter",
    async (page) => {
      await button(page, "Remove datacenter").dblclick();
      assert.match(await hash(page), /time:41,worker:5,sequence:12$/);
      await button(page, "Remove sequence").press("Enter");
      await settled(page);
      assert.equal(await focused(page), "Remove worker");
    },
  );

  await check(
    "a long drag of a slider stays within the browser's limit on history",
    "#plan?layout=twitter",
    async (page) => {
      const writes = await control(page, "Width of worker").evaluate(async (slider) => {
        let writes = 0;
        const replace = history.replaceState.bind(history);
        history.replaceState = (...all) => replace(...all, writes++);
        for (let move = 1; move <= 250; move++) {
          slider.value = move < 250 ? 1 + (move % 2) : 4;
          slider.dispatchEvent(new Event("input"));
          await null;
        }
        return writes;
      });
      assert.ok(writes > 0 && writes < 100, `${writes} writes`);
      assert.equal(await fact(page, "Slots"), "512");
      await page.waitForFunction(() => location.hash.includes("worker:4"));
      await back(page);
      assert.equal(await fact(page, "Slots"), "1,024");
    },
  );
}
