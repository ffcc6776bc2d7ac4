package io.github.flakeline;

/**
 * The options of a {@link LamportClock}, which reads them once. Each setter returns this object.
 */
public final class LamportOptions {
  Long maxJump;
  String start;

  /** The defaults. */
  public LamportOptions() {}

  /** How far ahead of the clock's counter a remote one may be. The default is 2^48. */
  public LamportOptions maxJump(long maxJump) {
    this.maxJump = maxJump;
    return this;
  }

  /** The clock's stamps all come after this one. */
  public LamportOptions start(LamportStamp start) {
    this.start = start.toString();
    return this;
  }
}
