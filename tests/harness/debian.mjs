// Installs a Debian package, as root or through a sudo that needs no password.

import { spawnSync } from "node:child_process";

export const succeeds = ([command, ...args], stdio = "inherit") =>
  spawnSync(command, args, { stdio }).status === 0;

export function installFromDebian(name) {
  const asRoot = process.getuid?.() === 0 ? [] : ["sudo", "-n"];
  const apt = [...asRoot, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"];
  return (
    succeeds([...apt, "--version"], "ignore") &&
    succeeds([...apt, "update"]) &&
    succeeds([...apt, "install", "--yes", "--no-install-recommends", name])
  );
}
