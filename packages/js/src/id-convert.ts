// Checks on an ID as an argument. Apart from convert.ts, since it needs the topic's WebAssembly.

import { core, start } from "#core/id";
import { wrongType } from "./convert.js";
import { refusal } from "./error.js";
import { FastPath } from "./fast-path.js";

/** @internal */
export const fastPath: FastPath = new FastPath(core, start);

/** @internal */
export function toId(value: unknown): bigint {
  switch (typeof value) {
    case "bigint":
      if (BigInt.asUintN(64, value) === value) return value;
      throw refusal(value < 0n ? "id_negative" : "id_too_large");
    case "string":
      return fastPath.parseId(value);
    case "number":
      if (Number.isSafeInteger(value)) return toId(BigInt(value));
      throw refusal("id_lost_precision");
    default:
      throw wrongType("an ID", "a bigint, a string or a safe integer", value);
  }
}
