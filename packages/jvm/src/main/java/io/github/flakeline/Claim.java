package io.github.flakeline;

import io.github.flakeline.internal.Answer;
import io.github.flakeline.internal.ClaimState;
import io.github.flakeline.internal.RawClaim;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What {@link Claims#begin} found. It needs no closing: if it is held and never finished, its lease
 * runs out and the next caller takes it over. A holder that has been taken over gets {@link
 * ErrorCode#CLAIM_LOST}.
 */
public final class Claim {
  private final ClaimState state;
  private final RawClaim raw;

  Claim(Answer.Begun answer) {
    state = answer.getState();
    raw = answer.getClaim();
  }

  /** What the caller should do. */
  public ClaimVerdict verdict() {
    return Convert.constant(ClaimVerdict.class, state.getVerdict());
  }

  /** For {@code FIRST} and {@code TAKEOVER}: a number above that of every earlier holder. */
  public OptionalLong fence() {
    return Convert.optional(state.getFence());
  }

  /** For {@code DONE}: a copy of what the request was finished with. */
  public Optional<byte[]> result() {
    return Optional.ofNullable(state.getResult()).map(byte[]::clone);
  }

  /** For {@code RUNNING}: how long the holder's lease still lasts. */
  public OptionalLong retryAfterMs() {
    return Convert.optional(state.getRetryAfterMs());
  }

  /**
   * Stores the result, of at most 1 MiB, for those who repeat the request. After an error or an
   * interrupt it may be called again with the same result.
   */
  public void finish(byte[] result) {
    Jobs.await(() -> raw.finish(result));
  }

  /** The same, for a result that is stored as its UTF-8. */
  public void finish(String result) {
    finish(Convert.utf8(result));
  }

  /** Starts the lease again. */
  public void extend() {
    Jobs.await(raw::extend);
  }

  /** Says that this attempt did nothing, so that the next caller may try at once. */
  public void abandon() {
    Jobs.await(raw::abandon);
  }

  /** Shows no key or result. */
  @Override
  public String toString() {
    return "Claim[verdict=" + verdict() + ", fence=" + state.getFence() + "]";
  }
}
