package io.github.flakeline;

import io.github.flakeline.internal.GlueKt;
import io.github.flakeline.internal.Progress;
import io.github.flakeline.internal.RawGenerator;
import io.github.flakeline.internal.Waiting;
import java.lang.ref.Reference;

/**
 * What both generators share: waiting in slices, so that an interrupt is noticed.
 *
 * <p>The native half outlives {@link #close}, for its statistics, and is freed by a {@link
 * java.lang.ref.Cleaner}. So no call can race with its freeing.
 */
final class Generator {
  /** The most values that cross at once. */
  private static final int CHUNK = 1 << 15;

  private final RawGenerator raw;
  private final long address;

  /** Waits until the generator can issue. */
  Generator(Core.Call<RawGenerator> make) {
    raw = Core.call(make);
    address = raw.address();
    try {
      take(0);
    } catch (RuntimeException failure) {
      close();
      throw failure;
    }
  }

  long next() {
    long value = Native.next(address);
    Reference.reachabilityFence(raw);
    return value >= 0 ? value : take(1)[0];
  }

  /** Only the result is large, so a lack of memory is an {@link OutOfMemoryError}, not an abort. */
  long[] take(int count) {
    boolean small = count >= 0 && count <= CHUNK;
    long[] values = new long[small ? count : Core.call(() -> GlueKt.checkTake(count))];
    int start = 0;
    do {
      fill(values, start, Math.min(count - start, CHUNK));
      start += CHUNK;
    } while (start < count);
    return values;
  }

  private void fill(long[] values, int start, int count) {
    Progress progress = Core.call(() -> raw.take(count));
    byte[] packed = progress.getValues();
    if (packed == null) {
      try (Waiting waiting = progress.getWaiting()) {
        packed = Core.await(waiting::resume);
      }
    }
    Convert.unpack(packed).get(values, start, count);
  }

  Stats stats() {
    return new Stats(Core.call(raw::stats));
  }

  /** After an interrupt, the store's own thread goes on giving the slot back. */
  void close() {
    boolean over;
    do {
      over = Core.call(raw::closeSlice);
    } while (!over && !Thread.currentThread().isInterrupted());
  }
}
