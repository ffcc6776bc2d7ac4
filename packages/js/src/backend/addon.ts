// Loads the napi addon. If that fails, WebAssembly does the work and generators say why.

import type { Loaded, NativeGlue } from "./native.js";

const BUNDLED =
  "flakeline was bundled without it; keep the package out of the bundle, with " +
  'serverExternalPackages: ["flakeline"] in next.config, --external:flakeline for esbuild, ' +
  "or externals for webpack";
const ABSENT =
  "if Flakeline has one, install again on this platform, without --omit=optional; a standalone " +
  'Next.js server needs outputFileTracingIncludes: { "/*": ["node_modules/flakeline*/**"] }';

/** The package from a file or from git holds every addon. A registry has a package for each. */
function find(platform: string): string | undefined {
  const beside = `${__dirname}/flakeline.${platform}.node`;
  // Unlike `require`, this is left alone by bundlers. Node has had it since 20.16.
  if (!process.getBuiltinModule || process.getBuiltinModule("fs").existsSync(beside)) return beside;
  try {
    const { resolve } = process.getBuiltinModule("module").createRequire(__filename);
    return resolve(`flakeline-${platform}`);
  } catch {
    return undefined;
  }
}

function load(): Loaded {
  const platform = `${process.platform}-${process.arch}`;
  let failure: Error | undefined;
  // Node cannot cheaply say which C library it has, but the wrong addon does not load.
  for (const name of process.platform === "linux" ? [platform, `${platform}-musl`] : [platform]) {
    try {
      const path = find(name);
      if (!path) continue;
      const loaded = { exports: {} as NativeGlue };
      process.dlopen(loaded, path);
      return { addon: loaded.exports };
    } catch (error) {
      failure ??= error as Error;
    }
  }
  // A bundler's stand-in for `module` has no file.
  if (!module.filename) return { failure: new Error(BUNDLED) };
  return { failure: failure ?? new Error(`none is installed for ${platform}; ${ABSENT}`) };
}

export const { addon, failure } = load();
