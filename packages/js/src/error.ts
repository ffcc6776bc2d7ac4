import { type ErrorCode, REFUSALS } from "./codes.js";

const BRAND = Symbol.for("flakeline.FlakelineError");

/** What is known about a failure, beyond its code and message. */
export interface ErrorDetails {
  readonly position?: number | undefined;
  readonly row?: number | undefined;
  readonly distanceMs?: number | undefined;
}

/** A refused value, or a generator's failure. A value of the wrong type is a `TypeError` instead. */
export class FlakelineError extends Error {
  /** The stable snake_case name of the cause. Match on this, not on the message. */
  readonly code: ErrorCode;
  /** For text: the leftmost fault, in UTF-8 bytes into the input. */
  readonly position: number | undefined;
  /** For a column: the bad row, from 0. */
  readonly row: number | undefined;
  /** Where two clocks disagree: by how much. */
  readonly distanceMs: number | undefined;

  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}) {
    super(message);
    this.code = code;
    this.position = details.position;
    this.row = details.row;
    this.distanceMs = details.distanceMs;
  }
}

// `flakeline` and `flakeline/wasm` each have this class, and one `catch` should serve both.
Object.defineProperties(FlakelineError.prototype, {
  name: { value: "FlakelineError", writable: true, configurable: true },
  [BRAND]: { value: true },
});
Object.defineProperty(FlakelineError, Symbol.hasInstance, {
  value(this: typeof FlakelineError, value: unknown): boolean {
    if (this === FlakelineError) return BRAND in Object(value);
    return Function.prototype[Symbol.hasInstance].call(this, value);
  },
});

/** @internal Reads a failure as bindings/js/src/error.rs writes it. */
export function readFailure(failure: string): ErrorDetails & { code: ErrorCode; message: string } {
  const [, code, ...rest] = failure.split("|");
  const [position, row, distanceMs] = rest.splice(0, 3).map((n) => (n ? Number(n) : undefined));
  return { code: code as ErrorCode, message: rest.join("|"), position, row, distanceMs };
}

/** @internal */
export function fromFailure(failure: string): FlakelineError {
  const details = readFailure(failure);
  return new FlakelineError(details.code, details.message, details);
}

/** @internal An error in the core's words, for a value that must not cross. */
export function refusal(code: keyof typeof REFUSALS, position?: number): FlakelineError {
  const place = position === undefined ? "" : ` [byte ${position}]`;
  return new FlakelineError(code, REFUSALS[code] + place, { position });
}

type Call = (...args: unknown[]) => unknown;

function guard(call: Call): Call {
  return (...args) => {
    try {
      return call(...args);
    } catch (cause) {
      const failure = String((cause as Error).message);
      if (failure.startsWith("flakeline|")) throw fromFailure(failure);
      throw Object.assign(refusal("internal"), { cause });
    }
  };
}

/** @internal The same functions, throwing only `FlakelineError`. */
export function guarded<T extends object>(glue: T): T {
  return Object.fromEntries(Object.entries(glue).map(([name, call]) => [name, guard(call)])) as T;
}
