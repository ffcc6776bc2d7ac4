package io.github.flakeline;

import static java.util.Objects.requireNonNull;

import java.time.Duration;

/** The options of a {@link HybridClock}, which reads them once. Each setter returns this object. */
public final class HybridOptions {
  Long maxOffsetMs;
  Long maxLeadMs;
  String start;
  ManualClock clock;

  /** The defaults. */
  public HybridOptions() {}

  /** How far ahead of the wall clock a remote stamp may be. The default is 500. */
  public HybridOptions maxOffsetMs(long maxOffsetMs) {
    this.maxOffsetMs = maxOffsetMs;
    return this;
  }

  /** {@link #maxOffsetMs}, as a duration that is rounded up to the millisecond. */
  public HybridOptions maxOffset(Duration duration) {
    return maxOffsetMs(Convert.ms(duration));
  }

  /**
   * How far ahead of the wall clock this clock may be and still make stamps. The default is 60,000,
   * or the maximum offset if that is more.
   */
  public HybridOptions maxLeadMs(long maxLeadMs) {
    this.maxLeadMs = maxLeadMs;
    return this;
  }

  /** {@link #maxLeadMs}, as a duration that is rounded up to the millisecond. */
  public HybridOptions maxLead(Duration duration) {
    return maxLeadMs(Convert.ms(duration));
  }

  /** The clock's stamps all come after this one. */
  public HybridOptions start(HybridStamp start) {
    this.start = start.toString();
    return this;
  }

  /** Reads this clock instead of the system's. */
  public HybridOptions clock(ManualClock clock) {
    this.clock = requireNonNull(clock);
    return this;
  }
}
