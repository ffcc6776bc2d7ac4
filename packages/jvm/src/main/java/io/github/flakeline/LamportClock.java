package io.github.flakeline;

import io.github.flakeline.internal.GlueKt;
import io.github.flakeline.internal.RawLamport;

/** A thread-safe Lamport clock. */
public final class LamportClock {
  private final long maxJump;
  private RawLamport last;

  /** A new clock for a node. */
  public LamportClock(String node) {
    this(node, new LamportOptions());
  }

  /** A clock for a node, whose stamps all come after {@code start}. */
  public LamportClock(String node, LamportStamp start) {
    this(node, new LamportOptions().start(start));
  }

  /** A clock for a node, with options. */
  public LamportClock(String node, LamportOptions options) {
    last = Core.call(() -> GlueKt.lamportInitial(Convert.text(node), options.start));
    maxJump = Convert.limit(options.maxJump);
  }

  /** Stamps a local event. */
  public synchronized LamportStamp tick() {
    last = Core.call(() -> GlueKt.lamportTick(last.getText()));
    return new LamportStamp(last);
  }

  /**
   * Stamps the receipt of another clock's stamp. One that is too far ahead is refused and changes
   * nothing.
   */
  public synchronized LamportStamp observe(LamportStamp remote) {
    last = Core.call(() -> GlueKt.lamportObserve(last.getText(), remote.toString(), maxJump));
    return new LamportStamp(last);
  }
}
