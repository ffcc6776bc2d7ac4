import assert from "node:assert/strict";
import { test } from "node:test";
import { Layout, presets } from "flakeline";
import { fromDraft, toDraft } from "../src/layouts.ts";
import { draftFor } from "../src/plan/needs.ts";

test("the planner's form gives each preset back unchanged", () => {
  for (const name of presets()) {
    const text = String(new Layout(name));
    assert.equal(fromDraft(toDraft(text)), text);
  }
});

test("spaces around a layout's parts do not change the form", () => {
  const text = String(new Layout("twitter"));
  const spaced = ` ${text.replace(/[,=]|(?<=[a-z]):/g, " $& ")} `;
  assert.deepEqual([String(new Layout(spaced)), fromDraft(toDraft(spaced))], [text, text]);
});

test("a plan has the fewest bits that meet its needs, and a longer tick only if it must", () => {
  const plan = (machines, years, rate) =>
    fromDraft(draftFor({ machines, years, rate })).replace(/^.*?,/, "");
  assert.equal(plan("1024", "69", "4,096,000"), "tick=1ms,time:41,worker:10,sequence:12");
  assert.equal(plan("1025", "34", "1000"), "tick=1ms,time:40,worker:11,sequence:1");
  assert.equal(plan("8388608", "69", "100"), "tick=10ms,time:38,worker:23,sequence:1");
  assert.throws(() => plan("1024", "70", "4096000"), /takes 64 bits/);
  assert.throws(() => plan("1.500", "1", "1"), /“Machines” must be a number/);
});
