import assert from "node:assert/strict";
import { test } from "node:test";
import { onBothBackends, T, T_TEXT, X } from "./backends.mjs";

onBothBackends((f) => {
  const twitter = new f.Layout("twitter");

  test("every call refuses an unknown option by name", () => {
    const calls = [
      (options) => f.parseTimestamp(T_TEXT, options),
      (options) => f.parseTimestamps([], options),
      (options) => f.formatTimestamps([], options),
      (options) => f.guessLayouts(X, options),
      (options) => f.shard([], 2, options),
      (options) => f.checkVersion(1, 2, options),
      (options) => f.readHeaders([], options),
      (options) => f.Stage.origin(options),
      (options) => f.Stage.begin([], options),
      (options) => f.Stage.join([[]], options),
      (options) => twitter.decodeMany([], options),
      (options) => twitter.compose(T, options),
      (options) => twitter.bounds(T, T + 1, options),
      (options) => new f.LamportClock("a", options),
      (options) => new f.HybridClock("a", options),
    ];
    const error = { name: "TypeError", message: /^stict is not an option; use \w/ };
    for (const call of calls) assert.throws(() => call({ stict: true }), error, String(call));
  });

  test("decoded parts serve as the options of compose", () => {
    assert.equal(twitter.compose(T, twitter.decode(X)), X);
  });
});
