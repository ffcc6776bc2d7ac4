package io.github.flakeline;

import static java.util.Objects.requireNonNull;

import java.time.Duration;

/** The options of a {@link Stage}, which reads them once. Each setter returns this object. */
public final class ChainOptions {
  private Long maxValueMs;
  private Long toleranceMs;
  private boolean mark;
  ManualClock clock;

  /** The defaults. */
  public ChainOptions() {}

  /** A duration over this is reported. The default is 7 days. */
  public ChainOptions maxValueMs(long maxValueMs) {
    this.maxValueMs = maxValueMs;
    return this;
  }

  /** {@link #maxValueMs}, as a duration that is rounded up to the millisecond. */
  public ChainOptions maxValue(Duration duration) {
    return maxValueMs(Convert.ms(duration));
  }

  /**
   * An incoming total that differs from processing + wait by more is reported. The default is 5.
   */
  public ChainOptions toleranceMs(long toleranceMs) {
    this.toleranceMs = toleranceMs;
    return this;
  }

  /** {@link #toleranceMs}, as a duration that is rounded up to the millisecond. */
  public ChainOptions tolerance(Duration duration) {
    return toleranceMs(Convert.ms(duration));
  }

  /** Whether the anomalies' codes are added to a {@code chain-flags} header. The default is no. */
  public ChainOptions mark(boolean mark) {
    this.mark = mark;
    return this;
  }

  /** Reads this clock instead of the system's. */
  public ChainOptions clock(ManualClock clock) {
    this.clock = requireNonNull(clock);
    return this;
  }

  void putInto(SharedBuffer buffer) {
    buffer
        .putOptional(Convert.limit(maxValueMs))
        .putOptional(Convert.limit(toleranceMs))
        .putFlag(mark);
  }
}
