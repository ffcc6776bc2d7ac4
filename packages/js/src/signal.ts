// Cancelling an asynchronous call.

import { toOptions, wrongType } from "./convert.js";

/** What is used of an `AbortSignal`, so that these types need neither Node's nor the DOM's. */
export interface Signal {
  throwIfAborted(): void;
}

/** Options of the asynchronous calls. */
export interface AsyncOptions {
  /** An `AbortSignal`. Aborting it ends the wait, and the call rejects with its reason. */
  readonly signal?: Signal | undefined;
}

/** @internal */
export function toSignal(options: AsyncOptions | undefined): Signal | undefined {
  if (options === undefined) return undefined;
  if (isSignal(options)) throw wrongType("the options", "{ signal }", options);
  const { signal } = toOptions(options, ["signal"]);
  if (signal !== undefined && !isSignal(signal))
    throw wrongType("signal", "an AbortSignal", signal);
  return signal;
}

/** @internal Throws the signal's reason if it is already aborted. */
export function toLiveSignal(options: AsyncOptions | undefined): Signal | undefined {
  const signal = toSignal(options);
  signal?.throwIfAborted();
  return signal;
}

/** @internal The same, where the signal is one of several options. */
export function toSignalAmong(options: AsyncOptions | undefined): Signal | undefined {
  return toLiveSignal({ signal: options?.signal });
}

/** @internal */
export function isSignal(value: unknown): boolean {
  return typeof (value as Signal | null)?.throwIfAborted === "function";
}
