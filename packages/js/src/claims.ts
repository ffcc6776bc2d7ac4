/// <reference lib="esnext.disposable" preserve="true" />

import type { Begun, ClaimsHandle, Job, LockHandle } from "./backend/native.js";
import { Claim } from "./claim.js";
import { encoder, type Integer, toBytes, toText } from "./convert.js";
import { makeDisposable } from "./disposable.js";
import { wait, waitAsync } from "./job.js";
import { forgetLocks, Lock } from "./lock.js";
import { toPairs, withStoreVariable } from "./options.js";
import { native } from "./platform.js";
import { type AsyncOptions, toLiveSignal, toSignal, toSignalAmong } from "./signal.js";
import {
  BEGIN_OPTIONS,
  type BeginOptions,
  CLAIM_OPTIONS,
  type ClaimOptions,
  LOCK_OPTIONS,
  type LockOptions,
} from "./tables.js";

/** Options of `Claims.begin`. */
export interface RequestOptions extends BeginOptions {
  /** Whatever identifies the request's content, such as its body. Only its SHA-256 is stored. */
  readonly fingerprint?: string | Uint8Array | undefined;
}

/** Options of `Claims.issueToken`. */
export interface TokenOptions {
  /** How long the token can be spent. The default is 600,000. */
  readonly ttlMs?: Integer | undefined;
}

/** The options that an async call has beside those of its blocking twin. */
const ASYNC = ["signal"];

/** Only this module can give the constructor a handle. */
const OPENED = Symbol("opened");

function open(name: string, options: object | undefined, others: string[]): Job<ClaimsHandle> {
  const glue = native();
  const settings = withStoreVariable(toPairs(options, CLAIM_OPTIONS, others));
  return glue.claimsOpen(toText(name, "the name"), ...settings);
}

/**
 * Idempotent requests, one-time tokens and locks, under one name in a store. A plain call blocks its
 * thread until the store answers; an async one never does.
 */
export class Claims {
  readonly #handle: ClaimsHandle;

  /** `close`, for `using`. */
  declare [Symbol.dispose]: () => void;
  /** `closeAsync`, for `await using`. */
  declare [Symbol.asyncDispose]: () => Promise<void>;

  private constructor(proof: unknown, handle: unknown) {
    if (proof !== OPENED) throw new TypeError("claims are made by open or openAsync");
    this.#handle = handle as ClaimsHandle;
  }

  /** Connects, and checks that the store keeps its writes. */
  static open(name: string, options?: ClaimOptions): Claims {
    return new Claims(OPENED, wait(open(name, options, [])));
  }

  /** `open`, without blocking. */
  static async openAsync(name: string, options?: ClaimOptions & AsyncOptions): Promise<Claims> {
    const signal = toSignalAmong(options);
    return new Claims(OPENED, await waitAsync(open(name, options, ASYNC), signal));
  }

  #begin(key: Uint8Array, options: RequestOptions | undefined, others: string[]): Job<Begun> {
    const pairs = toPairs(options, BEGIN_OPTIONS, ["fingerprint", ...others]);
    const { fingerprint = "" } = options ?? {};
    return native().claimBegin(this.#handle, key, toBytes(fingerprint, "the fingerprint"), pairs);
  }

  /** Asks whether the request with this key, of 1 to 255 bytes, is new. */
  begin(key: string | Uint8Array, options?: RequestOptions): Claim {
    const bytes = toBytes(key, "the key");
    return new Claim(this.#handle, bytes, wait(this.#begin(bytes, options, [])));
  }

  /** `begin`, without blocking. After an abort, a claim that it gets is given back. */
  async beginAsync(
    key: string | Uint8Array,
    options?: RequestOptions & AsyncOptions,
  ): Promise<Claim> {
    const [signal, bytes] = [toSignalAmong(options), toBytes(key, "the key")];
    return new Claim(
      this.#handle,
      bytes,
      await waitAsync(this.#begin(bytes, options, ASYNC), signal),
    );
  }

  #issue(options: TokenOptions | undefined, others: string[]): Job<string> {
    const [pair] = toPairs(options, { ttlMs: ["ttl_ms", "number"] }, others);
    return native().tokenIssue(this.#handle, pair?.[1] as bigint | undefined);
  }

  /** A new token of 128 random bits, which can be spent once. */
  issueToken(options?: TokenOptions): string {
    return wait(this.#issue(options, []));
  }

  /** `issueToken`, without blocking. */
  async issueTokenAsync(options?: TokenOptions & AsyncOptions): Promise<string> {
    const signal = toSignalAmong(options);
    return waitAsync(this.#issue(options, ASYNC), signal);
  }

  #spend(token: unknown): Job<boolean> {
    return native().tokenSpend(this.#handle, encoder.encode(toText(token, "a token")));
  }

  /** True exactly once for a token. False if it is spent, expired or unknown. */
  spendToken(token: string): boolean {
    return wait(this.#spend(token));
  }

  /** `spendToken`, without blocking. After an abort, the token may still be spent. */
  async spendTokenAsync(token: string, options?: AsyncOptions): Promise<boolean> {
    const signal = toLiveSignal(options);
    return waitAsync(this.#spend(token), signal);
  }

  #lock(name: unknown, options: object | undefined, others: string[]): Job<[number, LockHandle]> {
    const pairs = toPairs(options, LOCK_OPTIONS, others);
    return native().lockTake(this.#handle, toBytes(name, "a lock's name"), pairs);
  }

  /** Takes a lock, or fails with `lock_busy` after `waitMs`. */
  lock(name: string | Uint8Array, options?: LockOptions): Lock {
    return new Lock(this.#handle, wait(this.#lock(name, options, [])));
  }

  /** `lock`, without blocking. After an abort, a lock that it gets is given back. */
  async lockAsync(name: string | Uint8Array, options?: LockOptions & AsyncOptions): Promise<Lock> {
    const signal = toSignalAmong(options);
    return new Lock(this.#handle, await waitAsync(this.#lock(name, options, ASYNC), signal));
  }

  #close(): Job<void> {
    const job = native().claimsClose(this.#handle);
    forgetLocks(this.#handle);
    return job;
  }

  /** Unlocks its locks, and refuses further calls. */
  close(): void {
    wait(this.#close());
  }

  /** `close`, without blocking. An aborted signal ends the wait, and the claims still close. */
  async closeAsync(options?: AsyncOptions): Promise<void> {
    const signal = toSignal(options);
    await waitAsync(this.#close(), signal);
  }

  static {
    makeDisposable(Claims.prototype, Claims.prototype.close, Claims.prototype.closeAsync);
  }
}
