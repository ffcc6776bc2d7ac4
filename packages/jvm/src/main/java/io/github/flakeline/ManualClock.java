package io.github.flakeline;

import io.github.flakeline.internal.RawClock;
import java.time.Duration;
import java.time.Instant;

/** A thread-safe clock for tests, which moves only when told to. */
public final class ManualClock {
  /** Freed by a {@link java.lang.ref.Cleaner}. A generator keeps the time itself alive. */
  final RawClock raw;

  /** A clock that reads these Unix milliseconds. */
  public ManualClock(long unixMs) {
    raw = Core.call(() -> new RawClock(unixMs));
  }

  /** A clock that reads this instant. */
  public ManualClock(Instant time) {
    this(Convert.unixMs(time));
  }

  /** The wall clock, or the system's for null. */
  static long wallMs(ManualClock clock) {
    return clock == null ? System.currentTimeMillis() : clock.unixMs();
  }

  /** What the wall clock reads. */
  public long unixMs() {
    return Core.call(raw::unixMs);
  }

  /** Steps the wall clock alone, either way. */
  public void set(long unixMs) {
    raw.set(unixMs);
  }

  /** Steps the wall clock alone, either way. */
  public void set(Instant time) {
    set(Convert.unixMs(time));
  }

  /** Lets time pass on the wall and monotonic clocks. Parts of a millisecond add up. */
  public void advance(Duration by) {
    Core.call(
        () -> {
          raw.advance(by.getSeconds(), by.getNano());
          return null;
        });
  }

  @Override
  public String toString() {
    return "ManualClock[unixMs=" + unixMs() + "]";
  }
}
