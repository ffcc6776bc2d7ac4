package io.github.flakeline;

import static java.util.Objects.requireNonNull;

import io.github.flakeline.internal.Entry;
import io.github.flakeline.internal.RawIdOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * The options of an {@link IdGenerator}, which reads them once. Each setter returns this object.
 * One of {@link #slot}, {@link #slots} or {@link #field} narrows what may be leased.
 */
public final class IdOptions {
  private final OptionValues values = new OptionValues();
  private final List<Entry> fields = new ArrayList<>();
  private Long firstSlot;
  private Long lastSlot;
  private ManualClock clock;

  /** The defaults. */
  public IdOptions() {}

  /** Leases only a slot in this range, both ends included. */
  public IdOptions slots(long first, long last) {
    firstSlot = first;
    lastSlot = last;
    return this;
  }

  /** Leases only a slot in which this field has this value. Call it once for each such field. */
  public IdOptions field(String name, long value) {
    fields.add(new Entry(Convert.text(name), value));
    return this;
  }

  // generated: options

  /**
   * The store's URL. The default is the variable {@code FLAKELINE_STORE}. With neither, only a
   * single {@code slot} opens, on local files.
   */
  public IdOptions store(String store) {
    values.set("store", store);
    return this;
  }

  /** The pool's name. By default all layouts that can make the same IDs share one pool. */
  public IdOptions pool(String pool) {
    values.set("pool", pool);
    return this;
  }

  /** Leases only this slot. */
  public IdOptions slot(long slot) {
    values.set("slot", slot);
    return this;
  }

  /**
   * What to do when the clock steps back by more than {@code maxWaitMs}. The default is {@code
   * refuse}.
   */
  public IdOptions onRollback(OnRollback onRollback) {
    values.set("on_rollback", onRollback);
    return this;
  }

  /** The largest step back that is simply waited out. The default is 5. */
  public IdOptions maxWaitMs(long maxWaitMs) {
    values.set("max_wait_ms", maxWaitMs);
    return this;
  }

  /** {@link #maxWaitMs}, as a duration that is rounded up to the millisecond. */
  public IdOptions maxWait(Duration duration) {
    return maxWaitMs(Convert.ms(duration));
  }

  /** How far ahead of the clock {@code hold} may count. The default is 60,000. */
  public IdOptions maxLeadMs(long maxLeadMs) {
    values.set("max_lead_ms", maxLeadMs);
    return this;
  }

  /** {@link #maxLeadMs}, as a duration that is rounded up to the millisecond. */
  public IdOptions maxLead(Duration duration) {
    return maxLeadMs(Convert.ms(duration));
  }

  /** How far ahead of the store's clock the wall clock may be. The default is 60,000. */
  public IdOptions maxSkewMs(long maxSkewMs) {
    values.set("max_skew_ms", maxSkewMs);
    return this;
  }

  /** {@link #maxSkewMs}, as a duration that is rounded up to the millisecond. */
  public IdOptions maxSkew(Duration duration) {
    return maxSkewMs(Convert.ms(duration));
  }

  /**
   * How far ahead each renewal reserves: 10,000 by default, or 2,000 for files, and at least two
   * ticks. It bounds both the outage that is ridden out and the wait after a crash.
   */
  public IdOptions windowMs(long windowMs) {
    values.set("window_ms", windowMs);
    return this;
  }

  /** {@link #windowMs}, as a duration that is rounded up to the millisecond. */
  public IdOptions window(Duration duration) {
    return windowMs(Convert.ms(duration));
  }

  /** How long a server keeps the slot of a holder that has gone silent. The default is 20,000. */
  public IdOptions leaseMs(long leaseMs) {
    values.set("lease_ms", leaseMs);
    return this;
  }

  /** {@link #leaseMs}, as a duration that is rounded up to the millisecond. */
  public IdOptions lease(Duration duration) {
    return leaseMs(Convert.ms(duration));
  }

  /** The limit on one connection attempt or request, and on closing. The default is 3,000. */
  public IdOptions timeoutMs(long timeoutMs) {
    values.set("timeout_ms", timeoutMs);
    return this;
  }

  /** {@link #timeoutMs}, as a duration that is rounded up to the millisecond. */
  public IdOptions timeout(Duration duration) {
    return timeoutMs(Convert.ms(duration));
  }

  /**
   * How long to wait for a slot, and for the clock to pass its ceiling. The default is the lease,
   * the window and a tick.
   */
  public IdOptions openTimeoutMs(long openTimeoutMs) {
    values.set("open_timeout_ms", openTimeoutMs);
    return this;
  }

  /** {@link #openTimeoutMs}, as a duration that is rounded up to the millisecond. */
  public IdOptions openTimeout(Duration duration) {
    return openTimeoutMs(Convert.ms(duration));
  }

  /**
   * Starts each tick's sequence at a random value below this, so that {@code id % spread} is even
   * in quiet traffic too. The default is 1.
   */
  public IdOptions spread(long spread) {
    values.set("spread", spread);
    return this;
  }

  // end of generated

  /** Reads this clock instead of the system's. */
  public IdOptions clock(ManualClock clock) {
    this.clock = requireNonNull(clock);
    return this;
  }

  RawIdOptions raw() {
    return new RawIdOptions(
        values.raw(), firstSlot, lastSlot, fields, clock == null ? null : clock.raw);
  }
}
