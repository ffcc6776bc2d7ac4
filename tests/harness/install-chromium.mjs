// Installs Chromium where there is none: Debian's package when that is allowed, else Playwright's.

import { findChromium } from "./chromium.mjs";
import { installFromDebian, succeeds } from "./debian.mjs";

if (!findChromium()) {
  console.error("Installing Chromium");
  if (!installFromDebian("chromium")) {
    succeeds(["npm", "exec", "--no", "--", "playwright-core", "install", "--no-shell", "chromium"]);
  }
  if (!findChromium()) {
    console.error("Could not install Chromium. Put it on PATH, or its path in FLAKELINE_CHROMIUM.");
    process.exit(2);
  }
}
