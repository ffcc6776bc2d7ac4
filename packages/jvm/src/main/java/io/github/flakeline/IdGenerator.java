package io.github.flakeline;

import io.github.flakeline.internal.GlueKt;
import java.util.List;
import java.util.concurrent.CancellationException;

/**
 * Issues IDs that never repeat within one pool of one store. Share one between threads.
 *
 * <p>A call that has to wait blocks, for a bounded time. If its thread is interrupted it throws
 * {@link CancellationException}, returns no IDs, and leaves the thread's interrupt status set.
 */
public final class IdGenerator implements AutoCloseable {
  private final Generator generator;

  private IdGenerator(Generator generator) {
    this.generator = generator;
  }

  /** Leases a slot, and waits until the clock is past its last holder's ceiling. */
  public static IdGenerator open(Layout layout, IdOptions options) {
    return new IdGenerator(
        new Generator(() -> GlueKt.idGenerator(layout.toString(), options.raw())));
  }

  /**
   * Every slot that has been used in the store and pool that the options name. It waits for the
   * store, up to {@link IdOptions#timeoutMs} for each request, and no interrupt ends that.
   */
  public static List<SlotStatus> listSlots(Layout layout, IdOptions options) {
    return Core.call(() -> GlueKt.listSlots(layout.toString(), options.raw())).stream()
        .map(SlotStatus::of)
        .toList();
  }

  /** The next ID, which is never negative. It waits if this tick's sequence has run out. */
  public long next() {
    return generator.next();
  }

  /** The next ID, as decimal text. */
  public String nextText() {
    return Long.toString(next());
  }

  /** The next {@code count} IDs, at most 10,000,000: all of them, or an error and none. */
  public long[] take(int count) {
    return generator.take(count);
  }

  /** Counts since opening. */
  public Stats stats() {
    return generator.stats();
  }

  /**
   * Stops issuing and frees the slot. It may be repeated, and waits for one store timeout at most.
   * If the store does not answer in time, the lease expires.
   */
  @Override
  public void close() {
    generator.close();
  }
}
