import type * as glue from "../../generated/glue.js";

/** The functions of bindings/node/src/glue, which both back ends export. */
export type Glue = Omit<typeof glue, "default" | "initSync" | "deskNew">;

/** Those that take and return only numbers, and never throw. */
export type Direct = Pick<Glue, "idOne" | "decodeOne" | "shardOne" | "formatOne" | "parseOne">;

/** Where a desk is. */
export interface Place {
  /** What names it to the glue. The addon's is really an array. */
  readonly argument: number;
  /** WebAssembly's `buffer` is a new one each time that its memory grows. */
  readonly memory: { readonly buffer: ArrayBuffer };
  readonly start: number;
}

/** What a bundle's `#backend` module loads. */
export interface Backend {
  readonly name: "napi" | "wasm";
  readonly glue: Glue;
  /** Without wasm-bindgen's wrappers. */
  readonly direct: Direct;
  /** Makes room for a desk of this many bytes. */
  allocate(size: number): Place;
  /** Memory that need not be zeroed. */
  newBuffer(size: number): ArrayBuffer;
  /** Why the addon did not load, if it was tried. */
  readonly addonFailure?: unknown;
  /** Starts a back end that is cheaper to call, if it can. */
  nearer?(): Backend | undefined;
}
