// The ID view.

import assert from "node:assert/strict";
import { A, B } from "../inputs.mjs";
import {
  alert,
  back,
  control,
  copied,
  fact,
  focused,
  hash,
  link,
  notices,
  rows,
  settled,
  shown,
} from "../page.mjs";

export default async function (check) {
  await check("an ID shows its candidates, then its bits, fields and times", "", async (page) => {
    const box = page.getByLabel("An ID, or a link");
    await box.pressSequentially("175928847299117063");
    assert.ok(
      (await rows(page, "Candidates")).some(
        ([name, time]) => name === "discord" && time === "2016-04-30T11:18:25.796Z",
      ),
    );
    await page.getByRole("link", { name: "discord", exact: true }).click();
    assert.match(await fact(page, "Local time"), /30 Apr 2016, 16:48:25.796/);
    assert.equal(await hash(page), "#id?q=175928847299117063&candidate=discord");

    await page.reload();
    assert.deepEqual([await fact(page, "worker"), await fact(page, "sequence")], ["1", "7"]);
    assert.deepEqual(await page.locator(".bits").allTextContents(), [
      "000000100111000100000110010110101100000100",
      "00001",
      "00000",
      "000000000111",
    ]);
    assert.equal(JSON.parse(await copied(page, "Copy JSON")).id, "175928847299117063");

    await back(page);
    assert.ok(await page.getByRole("heading", { name: "Candidates" }).isVisible());
    await back(page);
    assert.equal(await box.inputValue(), "");
  });

  await check(
    "a link brings its layout, and bad input its cause",
    "#id?layout=tsid",
    async (page) => {
      const box = page.getByLabel("An ID, or a link");
      await box.fill("https://www.instagram.com/reel/aye83DjauH/?igsh=a&b=c#d");
      await page.reload();
      assert.equal(await fact(page, "UTC"), "2013-06-20T17:15:45.376Z");
      await box.fill("https://discord.com/channels/175928847299117063/1346347957988884480");
      assert.equal(await fact(page, "UTC"), "2025-03-04T05:06:07.120Z");
      await page.getByLabel("ID in the link").selectOption("server");
      assert.equal(await fact(page, "UTC"), "2016-04-30T11:18:25.796Z");
      for (const [text, cause] of [
        ["https://vm.tiktok.com/ZM123/", /short TikTok link holds no ID/],
        ["1.89679E+18", /id_lost_precision/],
        ["12é4", /“é”, at position 3/],
        ["https://x.com/a/status/9876543210", /id_too_small/],
        [`${A} ${B}`, /List view/],
      ]) {
        await box.fill(text);
        assert.match(await alert(page), cause);
      }
    },
  );

  await check(
    "a picked candidate ends with its ID, and a chosen layout stays",
    `#id?q=${A}`,
    async (page) => {
      const box = page.getByLabel("An ID, or a link");
      await link(page, "twitter").press("Enter");
      await settled(page);
      assert.equal(await focused(page), "Layout");
      await box.fill(B);
      assert.equal(await hash(page), `#id?q=${B}`);
      await control(page, "Layout").selectOption("discord");
      await box.fill(A);
      assert.equal(await hash(page), `#id?q=${A}&layout=discord`);
    },
  );

  await check("lists and the signatures of links stay out of the address", "#id", async (page) => {
    const box = page.getByLabel("An ID, or a link");
    const file = `https://cdn.discordapp.com/attachments/${B}/${A}/a.png`;
    for (const [text, address] of [
      [`${file}?ex=1&hm=secret`, `#id?q=${file}`],
      [`<${file}#secret>`, `#id?q=${file}`],
      [file.replace("//", "//me:secret@"), "#id"],
      [`${A}, ${B}`, "#id"],
      [`${file},${file}`, "#id"],
      ["https://files.example.com/a?signature=secret", "#id"],
    ]) {
      await box.fill(text);
      assert.deepEqual([await hash(page), await box.inputValue()], [address, text]);
    }
  });

  await check(
    "a rounded ID gets a warning, and other kinds of ID their name and time",
    "#id?layout=twitter",
    async (page) => {
      const box = page.getByLabel("An ID, or a link");
      for (const rounded of ["1896790000000000000", String(Number(A))]) {
        await box.fill(rounded);
        assert.match((await notices(page)).join(), /rounded/);
      }
      await box.fill(A);
      assert.deepEqual(await notices(page), []);
      // The example of RFC 9562, appendix A.6.
      await box.fill("017F22E2-79B0-7CC3-98C4-DC0C0C07398F");
      assert.match(await shown(page).locator("h2").textContent(), /UUIDv7/);
      assert.equal(await fact(page, "UTC"), "2022-02-22T19:22:22.000Z");
      await box.fill("ord_70478m70cdw6qqr786hxc3kftw");
      await shown(page).getByText("a public ID, which cannot be read without its key").waitFor();
    },
  );

  await check(
    "“Your own” starts from the preset, and then gives back the user's text",
    `#id?q=${A}&layout=tsid`,
    async (page) => {
      const [menu, box] = [control(page, "Layout"), control(page, "Layout text")];
      await menu.selectOption("Your own");
      assert.equal(
        await box.inputValue(),
        "epoch=2020-01-01T00:00:00.000Z,tick=1ms,time:42,node:10,sequence:12",
      );
      await box.fill("epoch=1735689600,time:63");
      assert.match(await alert(page), /milliseconds.*2025-01-01T00:00:00.000Z/);
      await menu.selectOption("discord");
      await menu.selectOption("Your own");
      assert.equal(await box.inputValue(), "epoch=1735689600,time:63");
      await box.fill("");
      await page.keyboard.type("tsid");
      assert.equal(await focused(page), "Layout text");
    },
  );
}
