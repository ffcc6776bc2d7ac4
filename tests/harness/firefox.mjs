// Headless Firefox as Mozilla or Debian builds it, driven over WebDriver BiDi.

import { firefox } from "playwright-core";
import { findProgram } from "./chromium.mjs";

/** FLAKELINE_FIREFOX, else the first on PATH, else undefined. */
export function findFirefox() {
  return findProgram("FLAKELINE_FIREFOX", ["firefox-esr", "firefox"]);
}

export function launchFirefox(options) {
  const executablePath = findFirefox();
  if (!executablePath) throw new Error("no Firefox found; run ./dev firefox");
  // Without this channel, Playwright expects its own patched build. From 1.65, Playwright also
  // needs emulation.setMediaFeaturesOverride, which Firefox ESR 153 lacks.
  return firefox.launch({
    channel: "moz-firefox",
    executablePath,
    firefoxUserPrefs: {
      // The pages are at 127.0.0.1, so only Firefox's own background requests would need a name.
      "network.dns.disabled": true,
      // The panel would take the keyboard from the page.
      "browser.download.alwaysOpenPanel": false,
      "browser.download.panel.shown": true,
    },
    ...options,
  });
}
