// The one way into Rust.

import { load } from "#backend";
import type { NativeGlue } from "./backend/native.js";
import type { Glue } from "./backend/types.js";
import type { ErrorCode } from "./codes.js";
import { Desk } from "./desk.js";
import { FlakelineError, fromFailure, isFailure } from "./error.js";

const loaded = load();

/** `"napi"` if the native addon is loaded, `"wasm"` if WebAssembly does everything. */
export const backend: "napi" | "wasm" = loaded.name;

type Call = (...args: unknown[]) => unknown;

function guard(call: Call): Call {
  return (...args) => {
    try {
      return call(...args);
    } catch (cause) {
      const failure = (cause as Error).message;
      if (isFailure(failure)) throw fromFailure(failure);
      throw Object.assign(refusal("internal"), { cause });
    }
  };
}

/** @internal The glue's functions, which throw only `FlakelineError`. */
export const core = Object.fromEntries(
  Object.entries(loaded.glue).map(([name, call]) => [name, guard(call as Call)]),
) as Glue;

/** @internal The desk of `core`, for columns. */
export const coreDesk: Desk = new Desk(loaded);

let near: Desk | undefined;

function openNear(): Desk {
  const nearer = loaded.nearer?.();
  near = nearer ? new Desk(nearer) : coreDesk;
  return near;
}

/** @internal The desk that is cheapest to call, for single values. */
export function nearDesk(): Desk {
  return near ?? openNear();
}

/** @internal Memory for a result. It may hold anything, so every byte of it must be written. */
export const newBuffer: (size: number) => ArrayBuffer = loaded.newBuffer;

/** @internal The functions that only the addon has. */
export function native(): NativeGlue {
  if (backend === "napi") return core as Glue & NativeGlue;
  const error = refusal("unsupported_platform");
  const cause = loaded.addonFailure;
  if (!cause) throw error;
  const message = `${error.message} (the addon did not load: ${(cause as Error).message})`;
  throw Object.assign(new FlakelineError(error.code, message), { cause });
}

/** @internal An error in the core's words, for a value that must not cross. */
export function refusal(code: ErrorCode, position?: number): FlakelineError {
  return fromFailure(loaded.glue.refusal(code, position, undefined));
}
