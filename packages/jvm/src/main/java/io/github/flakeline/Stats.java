package io.github.flakeline;

import com.fasterxml.jackson.annotation.JsonValue;
import io.github.flakeline.internal.RawStats;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** What a generator had done when it was asked. It is immutable. */
public final class Stats {
  private final Map<String, Long> counters;
  private final Map<String, Long> failures;
  private final String lastError;
  private final Long headroomMs;
  private final Long slot;

  Stats(RawStats raw) {
    counters = Convert.map(raw.getCounters());
    failures = Convert.map(raw.getFailures());
    lastError = raw.getLastError();
    headroomMs = raw.getHeadroomMs();
    slot = raw.getSlot();
  }

  /** Values taken, the gaps of failed calls included. */
  public long issued() {
    return counters.get("issued");
  }

  /** Times that the wall clock fell behind its highest reading. */
  public long rollbacks() {
    return counters.get("rollbacks");
  }

  /** The farthest that it fell behind. */
  public long maxRollbackMs() {
    return counters.get("max_rollback_ms");
  }

  /** Time that calls spent waiting for the clock or the store. */
  public long waitedMs() {
    return counters.get("waited_ms");
  }

  /** The highest sequence issued. */
  public long sequencePeak() {
    return counters.get("sequence_peak");
  }

  /** Ticks whose sequence ran out while more was wanted. */
  public long sequenceExhaustions() {
    return counters.get("sequence_exhaustions");
  }

  /** Renewals acknowledged; for segments, blocks reserved. */
  public long leaseRenewals() {
    return counters.get("lease_renewals");
  }

  /** Times that a wanted slot was another's. */
  public long leaseConflicts() {
    return counters.get("lease_conflicts");
  }

  /** Times that the store had given this generator's slot to another. */
  public long leaseLosses() {
    return counters.get("lease_losses");
  }

  /** Requests for a lease or a block that the store failed, in the background too. */
  public long renewalFailures() {
    return counters.get("renewal_failures");
  }

  /** Why the latest request to the store brought nothing. It is empty again once one succeeds. */
  public Optional<ErrorCode> lastError() {
    return Optional.ofNullable(lastError).map(code -> Convert.constant(ErrorCode.class, code));
  }

  /** How long IDs can still be issued without the store: 0 with no slot, and empty for segments. */
  public OptionalLong headroomMs() {
    return Convert.optional(headroomMs);
  }

  /** Failed calls, by code, as a new map. */
  public Map<ErrorCode, Long> failures() {
    var byCode = new EnumMap<ErrorCode, Long>(ErrorCode.class);
    failures.forEach((code, count) -> byCode.put(Convert.constant(ErrorCode.class, code), count));
    return byCode;
  }

  /** The slot held, if any. */
  public OptionalLong slot() {
    return Convert.optional(slot);
  }

  /** A new map of everything by its snake_case name, for JSON. What is absent is null. */
  @JsonValue
  public Map<String, Object> toMap() {
    var map = new LinkedHashMap<String, Object>(counters);
    map.put("last_error", lastError);
    map.put("headroom_ms", headroomMs);
    map.put("failures", failures);
    map.put("slot", slot);
    return map;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Stats stats && toMap().equals(stats.toMap());
  }

  @Override
  public int hashCode() {
    return toMap().hashCode();
  }

  @Override
  public String toString() {
    return "Stats" + toMap();
  }
}
