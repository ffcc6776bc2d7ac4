// jsdom, as Jest runs it, has neither class. scripts/build.mjs puts these in place of the globals.

const home =
  typeof globalThis.TextEncoder === "function"
    ? globalThis
    : globalThis.process.getBuiltinModule("util");

export const { TextDecoder, TextEncoder } = home;
