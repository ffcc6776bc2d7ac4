package io.github.flakeline;

import io.github.flakeline.internal.Answer;
import io.github.flakeline.internal.GlueKt;
import io.github.flakeline.internal.RawClaims;
import java.time.Duration;
import java.util.concurrent.CancellationException;

/**
 * Idempotent requests, one-time tokens and locks, under one name in a store. Share one between
 * threads.
 *
 * <p>Each call blocks, for a bounded time. If its thread is interrupted it throws {@link
 * CancellationException} and leaves the thread's interrupt status set. A claim or lock that it was
 * getting is given back; any other call may still take effect.
 */
public final class Claims implements AutoCloseable {
  private final RawClaims raw;

  private Claims(Answer.Opened answer) {
    raw = answer.getClaims();
  }

  /** Connects to the store that the variable FLAKELINE_STORE names. */
  public static Claims open(String name) {
    return open(name, new ClaimOptions());
  }

  /** Connects, and checks that the store keeps its writes. */
  public static Claims open(String name, ClaimOptions options) {
    return new Claims(
        (Answer.Opened)
            Jobs.await(() -> GlueKt.openClaims(Convert.text(name), options.values.raw())));
  }

  /**
   * Asks whether the request with this key is new.
   *
   * @param key 1 to 255 bytes. Put the caller in it, or one customer can read another's result.
   * @param fingerprint whatever identifies the request's content, such as its body. It may be
   *     empty.
   */
  public Claim begin(byte[] key, byte[] fingerprint, BeginOptions options) {
    return new Claim(
        (Answer.Begun) Jobs.await(() -> raw.begin(key, fingerprint, options.values.raw())));
  }

  /** The same, for a key that counts as its UTF-8. */
  public Claim begin(String key, byte[] fingerprint, BeginOptions options) {
    return begin(Convert.utf8(key), fingerprint, options);
  }

  /** The same, for a fingerprint that is text too. */
  public Claim begin(String key, String fingerprint, BeginOptions options) {
    return begin(key, Convert.utf8(fingerprint), options);
  }

  /** {@link #begin(byte[], byte[], BeginOptions)}, with the default options. */
  public Claim begin(byte[] key, byte[] fingerprint) {
    return begin(key, fingerprint, new BeginOptions());
  }

  /** {@link #begin(String, byte[], BeginOptions)}, with the default options. */
  public Claim begin(String key, byte[] fingerprint) {
    return begin(key, fingerprint, new BeginOptions());
  }

  /** {@link #begin(String, String, BeginOptions)}, with the default options. */
  public Claim begin(String key, String fingerprint) {
    return begin(key, fingerprint, new BeginOptions());
  }

  /** A new token of 128 random bits, which can be spent once within ten minutes. */
  public String issueToken() {
    return issue(null);
  }

  /** A new token that can be spent once within {@code ttlMs}. */
  public String issueToken(long ttlMs) {
    return issue(ttlMs);
  }

  /** A new token that can be spent once within {@code ttl}, rounded up to the millisecond. */
  public String issueToken(Duration ttl) {
    return issue(Convert.ms(ttl));
  }

  private String issue(Long ttlMs) {
    return ((Answer.Issued) Jobs.await(() -> raw.issueToken(ttlMs))).getToken();
  }

  /** True exactly once for a token. False if it is spent, expired or unknown. */
  public boolean spendToken(String token) {
    return ((Answer.Spent) Jobs.await(() -> raw.spendToken(Convert.text(token)))).getSpent();
  }

  /** Takes a lock, or fails at once with {@link ErrorCode#LOCK_BUSY}. */
  public Lock lock(String name) {
    return lock(name, new LockOptions());
  }

  /** Takes a lock, or fails with {@link ErrorCode#LOCK_BUSY} after {@link LockOptions#waitMs}. */
  public Lock lock(String name, LockOptions options) {
    return new Lock(
        (Answer.Locked) Jobs.await(() -> raw.lock(Convert.utf8(name), options.values.raw())));
  }

  /** Unlocks its locks, and refuses further calls. It may be repeated. */
  @Override
  public void close() {
    Jobs.awaitUnlessInterrupted(raw::startClose);
  }
}
