package io.github.flakeline;

import io.github.flakeline.internal.GlueKt;

/**
 * Issues numbers from blocks of a named counter, with no clock: unique, and increasing within one
 * generator, with gaps. Share one between threads. It waits as an {@link IdGenerator} does.
 */
public final class SegmentGenerator implements AutoCloseable {
  private final Generator generator;

  private SegmentGenerator(Generator generator) {
    this.generator = generator;
  }

  /** Reserves the first block, from the store that the variable FLAKELINE_STORE names. */
  public static SegmentGenerator open(String name) {
    return open(name, new SegmentOptions());
  }

  /** Reserves the first block. */
  public static SegmentGenerator open(String name, SegmentOptions options) {
    return new SegmentGenerator(
        new Generator(() -> GlueKt.segmentGenerator(Convert.text(name), options.values.raw())));
  }

  /** The next number. It waits only if the store has not kept up. */
  public long next() {
    return generator.next();
  }

  /** The next {@code count} numbers, at most 10,000,000: all of them, or an error and none. */
  public long[] take(int count) {
    return generator.take(count);
  }

  /** Counts since opening. */
  public Stats stats() {
    return generator.stats();
  }

  /** Stops issuing. What is left of its blocks becomes a gap. */
  @Override
  public void close() {
    generator.close();
  }
}
