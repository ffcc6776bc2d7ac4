package io.github.flakeline;

import static java.util.Objects.requireNonNull;

import io.github.flakeline.internal.Entry;
import io.github.flakeline.internal.RawIdOptions;
import java.util.ArrayList;
import java.util.List;

/**
 * The options of an {@link IdGenerator}, which reads them once. Each setter returns this object.
 * One of {@link #slot}, {@link #slots} or {@link #field} narrows what may be leased.
 */
public final class IdOptions {
  private final List<Entry> fields = new ArrayList<>();
  private Long slot;
  private Long firstSlot;
  private Long lastSlot;
  private String store;
  private String pool;
  private OnRollback onRollback;
  private Long maxWaitMs;
  private Long maxLeadMs;
  private Long maxSkewMs;
  private Long windowMs;
  private Long leaseMs;
  private Long timeoutMs;
  private Long openTimeoutMs;
  private ManualClock clock;

  /** The defaults. */
  public IdOptions() {}

  /** Leases only this slot. */
  public IdOptions slot(long slot) {
    this.slot = slot;
    return this;
  }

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

  /**
   * The store's URL. The default is the variable FLAKELINE_STORE. With neither, only a single slot
   * opens, on files in the user's state folder.
   */
  public IdOptions store(String store) {
    this.store = Convert.text(store);
    return this;
  }

  /** The pool's name. By default all layouts that can make the same IDs share one pool. */
  public IdOptions pool(String pool) {
    this.pool = Convert.text(pool);
    return this;
  }

  /**
   * What to do when the clock steps back by more than {@link #maxWaitMs}. The default is to refuse.
   */
  public IdOptions onRollback(OnRollback onRollback) {
    this.onRollback = requireNonNull(onRollback);
    return this;
  }

  /** The largest step back that is simply waited out. The default is 5. */
  public IdOptions maxWaitMs(long maxWaitMs) {
    this.maxWaitMs = maxWaitMs;
    return this;
  }

  /** How far ahead of the clock {@link OnRollback#HOLD} may count. The default is 60,000. */
  public IdOptions maxLeadMs(long maxLeadMs) {
    this.maxLeadMs = maxLeadMs;
    return this;
  }

  /** How far ahead of the store's clock the wall clock may be. The default is 60,000. */
  public IdOptions maxSkewMs(long maxSkewMs) {
    this.maxSkewMs = maxSkewMs;
    return this;
  }

  /** How far ahead each renewal reserves: 10,000 by default, or 2,000 for files. */
  public IdOptions windowMs(long windowMs) {
    this.windowMs = windowMs;
    return this;
  }

  /** How long a server keeps the slot of a holder that has gone silent. The default is 20,000. */
  public IdOptions leaseMs(long leaseMs) {
    this.leaseMs = leaseMs;
    return this;
  }

  /** The limit on one connection attempt or request. The default is 3,000. */
  public IdOptions timeoutMs(long timeoutMs) {
    this.timeoutMs = timeoutMs;
    return this;
  }

  /** How long to wait for a slot and its floor. The default is the lease, the window and a tick. */
  public IdOptions openTimeoutMs(long openTimeoutMs) {
    this.openTimeoutMs = openTimeoutMs;
    return this;
  }

  /** Reads this clock instead of the system's. */
  public IdOptions clock(ManualClock clock) {
    this.clock = requireNonNull(clock);
    return this;
  }

  RawIdOptions raw() {
    return new RawIdOptions(
        slot,
        firstSlot,
        lastSlot,
        fields,
        store,
        pool,
        onRollback == null ? null : onRollback.toString(),
        maxWaitMs,
        maxLeadMs,
        maxSkewMs,
        windowMs,
        leaseMs,
        timeoutMs,
        openTimeoutMs,
        clock == null ? null : clock.raw);
  }
}
