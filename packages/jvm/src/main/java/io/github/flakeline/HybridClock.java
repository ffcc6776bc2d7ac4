package io.github.flakeline;

import java.util.OptionalLong;

/** A thread-safe hybrid logical clock. */
public final class HybridClock {
  private final OptionalLong maxOffsetMs;
  private final OptionalLong maxLeadMs;
  private final ManualClock clock;
  private HybridStamp last;

  /** A new clock for a node. */
  public HybridClock(String node) {
    this(node, new HybridOptions());
  }

  /** A clock for a node, with options. */
  public HybridClock(String node, HybridOptions options) {
    try (var buffer = SharedBuffer.take()) {
      last =
          new HybridStamp(
              buffer.putText(node).putNullableText(options.start).call(Native::hybridStart));
    }
    maxOffsetMs = Convert.limit(options.maxOffsetMs);
    maxLeadMs = Convert.limit(options.maxLeadMs);
    clock = options.clock;
  }

  /** Stamps a local event. */
  public HybridStamp tick() {
    return step(null);
  }

  /**
   * Stamps the receipt of another clock's stamp. One that is too far ahead is refused and changes
   * nothing.
   */
  public HybridStamp observe(HybridStamp remote) {
    return step(remote.toString());
  }

  private synchronized HybridStamp step(String remote) {
    try (var buffer = SharedBuffer.take()) {
      buffer.putText(last.toString()).putNullableText(remote).putNumber(ManualClock.wallMs(clock));
      buffer.putOptional(maxOffsetMs).putOptional(maxLeadMs);
      last = new HybridStamp(buffer.call(Native::hybridNext));
      return last;
    }
  }
}
