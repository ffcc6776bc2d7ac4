package io.github.flakeline;

import java.util.OptionalLong;

/** A thread-safe Lamport clock. */
public final class LamportClock {
  private final OptionalLong maxJump;
  private LamportStamp last;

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
    try (var buffer = SharedBuffer.take()) {
      last =
          new LamportStamp(
              buffer.putText(node).putNullableText(options.start).call(Native::lamportStart));
    }
    maxJump = Convert.limit(options.maxJump);
  }

  /** Stamps a local event. */
  public LamportStamp tick() {
    return step(null);
  }

  /**
   * Stamps the receipt of another clock's stamp. One that is too far ahead is refused and changes
   * nothing.
   */
  public LamportStamp observe(LamportStamp remote) {
    return step(remote.toString());
  }

  private synchronized LamportStamp step(String remote) {
    try (var buffer = SharedBuffer.take()) {
      buffer.putText(last.toString()).putNullableText(remote).putOptional(maxJump);
      last = new LamportStamp(buffer.call(Native::lamportNext));
      return last;
    }
  }
}
