package io.github.flakeline;

import io.github.flakeline.internal.GlueKt;
import io.github.flakeline.internal.Progress;
import io.github.flakeline.internal.RawGenerator;
import io.github.flakeline.internal.Waiting;
import java.util.concurrent.CancellationException;

/**
 * What both generators share: waiting in slices, so that an interrupt is noticed.
 *
 * <p>The native half outlives {@link #close}, for its statistics, and is freed by a {@link
 * java.lang.ref.Cleaner}. So no call can race with its freeing.
 */
final class Source {
  /** The most values that cross at once. */
  private static final int CHUNK = 1 << 15;

  private final RawGenerator raw;

  /** Waits until the generator can issue. */
  Source(Core.Call<RawGenerator> make) {
    raw = Core.call(make);
    try {
      take(0);
    } catch (RuntimeException failure) {
      close();
      throw failure;
    }
  }

  /** An ID from the lock-free path, or a negative number. */
  long tryNext() {
    return Core.call(raw::tryNext);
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
    try (Waiting waiting = progress.getWaiting()) {
      while (packed == null) {
        if (Thread.currentThread().isInterrupted()) {
          throw new CancellationException("the thread was interrupted while a generator waited");
        }
        packed = Core.call(waiting::resume);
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
