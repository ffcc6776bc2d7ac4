// Installs Debian's Firefox where there is none.

import { installFromDebian } from "./debian.mjs";
import { findFirefox } from "./firefox.mjs";

if (!findFirefox()) {
  console.error("Installing Firefox");
  installFromDebian("firefox-esr");
  if (!findFirefox()) {
    console.error("Could not install Firefox. Put it on PATH, or its path in FLAKELINE_FIREFOX.");
    process.exit(2);
  }
}
