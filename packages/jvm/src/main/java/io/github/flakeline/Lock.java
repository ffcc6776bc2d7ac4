package io.github.flakeline;

import io.github.flakeline.internal.Answer;
import io.github.flakeline.internal.RawLock;

/**
 * A lock that is renewed in the background. It is not re-entrant. Keep it reachable, as
 * try-with-resources does: the garbage collector unlocks one that is not.
 *
 * <p>A paused process can act after its lease has ended, so guard each write with {@link #fence}.
 */
public final class Lock implements AutoCloseable {
  private final long fence;
  private final RawLock raw;

  Lock(Answer.Locked answer) {
    fence = answer.getFence();
    raw = answer.getLock();
  }

  /** A number above that of every earlier holder. */
  public long fence() {
    return fence;
  }

  /** Whether the lease still lasts, by this machine's clock. It asks the store nothing. */
  public boolean held() {
    return Core.call(raw::held);
  }

  /**
   * Fails with {@link ErrorCode#CLAIM_LOST} if another has taken the lock meanwhile. A second call
   * does nothing. An interrupted call returns early, and the lock is given back in the background.
   */
  public void unlock() {
    Jobs.awaitUnlessInterrupted(raw::unlock);
  }

  /** The same as {@link #unlock}. */
  @Override
  public void close() {
    unlock();
  }

  @Override
  public String toString() {
    return "Lock[fence=" + fence + ", held=" + held() + "]";
  }
}
