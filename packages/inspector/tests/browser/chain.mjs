// The Kafka view.

import assert from "node:assert/strict";
import { message } from "../inputs.mjs";
import {
  button,
  choose,
  chooseFiles,
  control,
  fact,
  focused,
  hash,
  rows,
  settled,
  shown,
} from "../page.mjs";

export default async function (check) {
  await check(
    "a dump that is a table gets the menus that settle its form",
    "#chain",
    async (page) => {
      await choose(
        page,
        'created-at\tnote\n2025-03-04T05:06:07.120Z\t"one\n2025-03-04T05:06:07.121Z\ttwo"\n',
      );
      for (const [choice, messages] of [
        ["Enclose cells", "1"],
        ["Plain text", "2"],
      ]) {
        await control(page, "Quotes").selectOption(choice);
        await settled(page);
        assert.equal(await fact(page, "Messages"), messages);
      }
    },
  );

  await check(
    "kcat's output gives a waterfall and anomalies, whatever bytes it holds",
    "#chain",
    async (page) => {
      await button(page, "Show a sample").click();
      const codes = async () => (await rows(page, "Anomalies")).map((row) => row[2]);
      assert.deepEqual(await codes(), ["total_mismatch", "total_mismatch", "header_quoted"]);
      assert.deepEqual((await rows(page, "Messages"))[1].slice(2, 9), [
        "order-1042",
        "payments[1]@238",
        "410",
        "131",
        "410",
        "150",
        "560",
      ]);
      const [line] = (await shown(page).getByRole("textbox").inputValue()).split("\n");
      await page.getByLabel("Chains", { exact: true }).selectOption("anomalies");
      assert.equal((await rows(page, "Messages")).length, 8);

      const damaged = line
        .replace('"{}"', '"\xff\\u0000\\"\x7f\xe2\x80\xa8\xf0\x9f"')
        .replace('"chain-wait-ms","0"', '"\x80","\xc3","chain-wait-ms","0\xff"');
      await choose(page, Buffer.from(damaged, "latin1"));
      assert.deepEqual(await codes(), ["header_invalid"]);
      assert.equal(await fact(page, "Median total"), "22 ms");
    },
  );

  await check(
    "several dumps are one input, and anomalies are counted and filtered by code",
    "#chain",
    async (page) => {
      const topic = `company.${"department.".repeat(6)}orders`;
      await chooseFiles(page, {
        "a.json": `${message(20, 20, 0, "k", topic)}\n{"topic":"t","partition":0,"offset":1}`,
        "b.json": `${message(50, 70, 700)}\n${message(null, 100, 710)}`,
      });
      const waits = async () => (await rows(page, "Messages")).map((row) => [row[0], row[4]]);
      const chain = [
        ["a.json:1", "0"],
        ["b.json:1", "700"],
        ["b.json:2", "unknown (a header is unusable)"],
      ];
      assert.deepEqual((await waits()).slice(0, 3), chain);
      assert.match((await rows(page, "Messages"))[0][3], /^company\..*….*\.orders\[2\]@5$/);
      assert.deepEqual(await shown(page).locator("[aria-pressed]").allTextContents(), [
        "chain_missing 1",
        "header_missing 1",
      ]);

      await button(page, "header_missing 1").click();
      assert.deepEqual(await waits(), chain);
      assert.deepEqual(
        (await rows(page, "Anomalies")).map(([line]) => line),
        ["b.json:2"],
      );

      await control(page, "A chain shares").press("ArrowDown");
      await settled(page);
      assert.deepEqual(
        [await hash(page), await focused(page)],
        ["#chain?code=header_missing&chain=origin", "A chain shares"],
      );
    },
  );
}
