// The Causality view.

import assert from "node:assert/strict";
import {
  alert,
  back,
  button,
  choose,
  chooseFiles,
  control,
  focused,
  link,
  rows,
  settled,
} from "../page.mjs";

export default async function (check) {
  await check(
    "the diagram marks what came before, after and concurrently, by mouse and keys",
    "#clock",
    async (page) => {
      const marked = (relation) =>
        page.locator(`[role=option].${relation} .text`).allTextContents();
      const chosen = async () => (await marked("equal"))[0];
      await button(page, "Show a sample").click();
      await page.getByRole("option", { name: "Reserve one item" }).click();
      assert.deepEqual(await marked("before"), [
        "Place order 1041",
        "Count the shelves",
        "Receive the order",
        "Ask for payment",
        "Ask to reserve stock",
      ]);
      assert.deepEqual(await marked("after"), [
        "Confirm the reservation",
        "Learn of the reservation",
        "Learn of the charge",
        "Ask for a refund",
        "Refund the card",
      ]);
      assert.deepEqual(await page.locator(".legend li").allTextContents(), [
        "5 before",
        "5 after",
        "5 concurrent",
      ]);
      for (const [key, text] of [
        ["ArrowRight", "Charge the card"],
        ["Home", "Place order 1041"],
        ["ArrowDown", "Count the shelves"],
        ["Escape", undefined],
      ]) {
        await page.keyboard.press(key);
        assert.equal(await chosen(), text);
      }
      await back(page);
      assert.equal(await chosen(), "Reserve one item");

      await choose(
        page,
        Array.from({ length: 2000 }, (_, n) => `a {"a":${n + 1}}\nstep ${n + 1}`).join("\n"),
      );
      await control(page, "Place of an event’s text").focus();
      await page.keyboard.press("Tab");
      await page.keyboard.press("End");
      await page.getByRole("option", { name: "step 1999" }).waitFor();
      assert.equal(await chosen(), "step 2000");
      assert.ok((await page.getByRole("option").count()) < 100);
      for (const key of ["End", "PageUp", "Home", "PageDown"]) {
        await page.keyboard.press(key);
        await settled(page);
        const isInSight = await page.locator("[role=option].equal").evaluate((row) => {
          const { x, y, height } = row.getBoundingClientRect();
          return document.elementFromPoint(x + 2, y + height / 2) === row;
        });
        assert.ok(isInSight, key);
      }
    },
  );

  await check("a job that would not end can be cancelled", "#clock", async (page) => {
    await page.getByLabel("Pattern").fill("(?<host>(a+)+) (?<clock>.*)(?<event>)");
    await page.getByLabel("A ShiViz log").fill("a".repeat(60));
    await button(page, "Cancel").click();
    assert.equal(await alert(page), "Cancelled.");
  });

  await check("a log that fits two forms asks which it has", "#clock", async (page) => {
    await chooseFiles(page, { a: 'send\na {"a":1}\ndone\n', b: 'receive\nb {"a":1,"b":1}\n' });
    assert.deepEqual(await rows(page, "Forms of the log"), [
      ["above its clock", "send"],
      ["below its clock", "done"],
    ]);
    await link(page, "above its clock").press("Enter");
    assert.deepEqual((await rows(page, "Bad rows"))[0].slice(0, 2), ["a:3", "done"]);
    assert.deepEqual(await page.locator(".events .text").allTextContents(), ["send", "receive"]);
    assert.equal(await focused(page), "Place of an event’s text");
  });
}
