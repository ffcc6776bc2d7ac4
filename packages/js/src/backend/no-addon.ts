// Stands in for addon.ts wherever WebAssembly does everything.

export const addon = undefined;
export const failure = undefined;
