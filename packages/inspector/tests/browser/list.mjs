// The List view.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { A, B } from "../inputs.mjs";
import {
  alert,
  back,
  button,
  choose,
  chooseFiles,
  control,
  download,
  fact,
  hash,
  notices,
  retype,
  rows,
  settled,
  shown,
} from "../page.mjs";

export default async function (check) {
  await check("files are read as people save them", "#list?layout=twitter", async (page) => {
    const text = `\ufeffЗаказы\r\n\r\nимя;ID\r\n李;="${A}"\r\n;\r\nb;1,89679E+18\r\nc;'${B}\r\n`;
    const utf16 = Buffer.from(text, "utf16le");
    for (const content of [
      text,
      utf16,
      Buffer.from(utf16).swap16(),
      gzipSync(text),
      text.replaceAll("\n", ""),
    ]) {
      await choose(page, content);
      assert.deepEqual(
        (await rows(page, "Decoded IDs")).map((row) => row.slice(0, 2)),
        [
          ["4", A],
          ["7", B],
        ],
      );
      assert.match((await rows(page, "Bad rows")).join(), /^6,1,89679E\+18,.*id_lost_precision/);
    }
    await choose(page, `\`\`\`json\n[\n${A}\n]\n\`\`\`\n`);
    assert.deepEqual((await rows(page, "Decoded IDs"))[0].slice(0, 2), ["3", A]);
    await choose(
      page,
      readFileSync(new URL("../../../../tests/files/sheet.xlsx", import.meta.url)),
    );
    assert.equal((await rows(page, "Decoded IDs"))[0][1], "1050118621198921728");
    await choose(page, "PAR1\x15\x04\0\0\0\0");
    assert.match(await alert(page), /Parquet/);
  });

  await check(
    "a dropped file asks for its column and layout, and outlives a visit to one ID",
    "#list",
    async (page, { downloadsPath }) => {
      const drop = (text, copies) =>
        page.evaluate(
          ([text, copies]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File(Array(copies).fill(new Blob([text])), "posts.jsonl"));
            document.body.dispatchEvent(
              new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
            );
          },
          [text, copies],
        );
      await drop(`{"post":${A},"author":${B}}\n`, 2);
      await page.getByRole("link", { name: "post" }).click();
      await page.getByRole("link", { name: "twitter" }).click();
      assert.deepEqual((await rows(page, "Findings"))[0], [
        "2",
        "duplicate",
        A,
        "datacenter 0, worker 7",
        "the same ID as an earlier row (see line 1)",
      ]);
      assert.equal(await hash(page), "#list?column=post&candidate=twitter");
      assert.ok(
        (await download(page, "Export CSV", downloadsPath)).includes(
          `\r\n2,"'${A}",1741064767120,`,
        ),
      );

      await page.getByRole("link", { name: A }).first().click();
      assert.equal(await fact(page, "worker"), "7");
      await back(page);
      assert.equal(await fact(page, "IDs"), "2");

      await choose(page, A);
      assert.equal(await hash(page), "#list");
      await drop("1".repeat(1e6), 257);
      assert.match(await alert(page), /limit of 256 MB/);
    },
  );

  await check(
    "a long paste is read in a worker, with progress, and paged",
    "#list?layout=twitter",
    async (page) => {
      await page.evaluate((first) => {
        const ids = Array.from(
          { length: 100_000 },
          (_, n) => BigInt(first) + BigInt(n) * 4_194_305n,
        );
        window.progress = new Set();
        new MutationObserver(() =>
          window.progress.add(document.querySelector("progress")?.value),
        ).observe(document.body, { subtree: true, attributes: true });
        addEventListener("copy", (event) => {
          event.clipboardData.setData("text/plain", ids.join("\n"));
          event.preventDefault();
        });
      }, A);
      await shown(page).getByRole("textbox").focus();
      await page.keyboard.press("ControlOrMeta+C");
      await page.keyboard.press("ControlOrMeta+V");
      assert.equal(await fact(page, "IDs"), "100,000");
      assert.ok(
        await page.evaluate(() => [...window.progress].some((value) => value > 0 && value < 1)),
      );
      const pages = page.getByRole("navigation", { name: "Pages of Decoded IDs" });
      await retype(pages.getByRole("spinbutton"), "9999");
      await page.keyboard.press("Enter");
      const last = await rows(page, "Decoded IDs");
      assert.deepEqual([last.length, last[24][1]], [25, String(BigInt(A) + 99_999n * 4_194_305n)]);
    },
  );

  await check(
    "several files are one list, and each row names its own",
    "#list?layout=twitter",
    async (page) => {
      await chooseFiles(page, {
        "a.csv": `id,n\n${A},1\noops,2`,
        "b.jsonl": `{"id":${B}}\n{"id":${A}}`,
      });
      assert.deepEqual(
        (await rows(page, "Decoded IDs")).map(([line]) => line),
        ["a.csv:2", "b.jsonl:1", "b.jsonl:2"],
      );
      assert.equal((await rows(page, "Bad rows"))[0][0], "a.csv:3");
      await button(page, "duplicate 1").click();
      assert.match(
        (await rows(page, "Findings")).join("\n"),
        /^b\.jsonl:2,duplicate,.*line a\.csv:2\)$/,
      );
    },
  );

  await check(
    "the menus settle what a file leaves in doubt",
    "#list?layout=twitter",
    async (page) => {
      await choose(page, `id\tnote\n${A}\t"one\n${B}\ttwo"\n`);
      for (const [menu, choice, ids] of [
        ["Quotes", "Enclose cells", "1"],
        ["Quotes", "Plain text", "2"],
      ]) {
        await control(page, menu).selectOption(choice);
        await settled(page);
        assert.equal(await fact(page, "IDs"), ids);
      }
      await choose(page, `oops\n${A}\n`, "other.txt");
      assert.match((await notices(page)).join(), /“Header” menu/);
      await control(page, "Header").selectOption("No");
      await settled(page);
      assert.equal(await fact(page, "Bad rows"), "1");
    },
  );
}
