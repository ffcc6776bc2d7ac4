package io.github.flakeline;

import io.github.flakeline.internal.GlueKt;
import io.github.flakeline.internal.RawHybrid;

/** A thread-safe hybrid logical clock. */
public final class HybridClock {
  private final long maxOffsetMs;
  private final long maxLeadMs;
  private final ManualClock clock;
  private RawHybrid last;

  /** A new clock for a node. */
  public HybridClock(String node) {
    this(node, new HybridOptions());
  }

  /** A clock for a node, with options. */
  public HybridClock(String node, HybridOptions options) {
    last = Core.call(() -> GlueKt.hybridInitial(Convert.text(node), options.start));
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
    long nowMs = ManualClock.wallMs(clock);
    last =
        Core.call(() -> GlueKt.hybridStep(last.getText(), remote, nowMs, maxOffsetMs, maxLeadMs));
    return new HybridStamp(last);
  }
}
