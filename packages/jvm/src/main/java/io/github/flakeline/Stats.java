package io.github.flakeline;

import com.fasterxml.jackson.annotation.JsonValue;
import io.github.flakeline.internal.RawStat;
import io.github.flakeline.internal.RawStats;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** What a generator had done when it was asked. It is immutable. */
public final class Stats {
  /** Each is a number, an error code's name, or null. */
  private final Map<String, Object> byName = new LinkedHashMap<>();

  private final Map<String, Long> failures;

  Stats(RawStats raw) {
    for (RawStat stat : raw.getByName()) {
      byName.put(stat.getName(), stat.getCode() != null ? stat.getCode() : stat.getNumber());
    }
    failures = Convert.map(raw.getFailures());
  }

  private long count(String name) {
    return (Long) byName.get(name);
  }

  private OptionalLong optional(String name) {
    return Convert.optional((Long) byName.get(name));
  }

  private Optional<ErrorCode> code(String name) {
    return Optional.ofNullable((String) byName.get(name))
        .map(code -> Convert.constant(ErrorCode.class, code));
  }

  // generated: stats

  /** Values taken, the gaps of failed calls included. */
  public long issued() {
    return count("issued");
  }

  /** Times that the wall clock fell behind its highest reading. */
  public long rollbacks() {
    return count("rollbacks");
  }

  /** The farthest that the clock fell behind. */
  public long maxRollbackMs() {
    return count("max_rollback_ms");
  }

  /** Time that calls spent waiting for the clock or the store. */
  public long waitedMs() {
    return count("waited_ms");
  }

  /** The highest sequence issued. */
  public long sequencePeak() {
    return count("sequence_peak");
  }

  /** Ticks whose sequence ran out while more was wanted. */
  public long sequenceExhaustions() {
    return count("sequence_exhaustions");
  }

  /** Renewals acknowledged; for segments, blocks reserved. */
  public long leaseRenewals() {
    return count("lease_renewals");
  }

  /** Times that a wanted slot was another's. */
  public long leaseConflicts() {
    return count("lease_conflicts");
  }

  /** Times that the store had given this generator's slot to another. */
  public long leaseLosses() {
    return count("lease_losses");
  }

  /** The slot held now. */
  public OptionalLong slot() {
    return optional("slot");
  }

  /** Requests for a lease or a block that the store failed, in the background too. */
  public long renewalFailures() {
    return count("renewal_failures");
  }

  /** The code with which the latest request to the store failed. It is absent once one succeeds. */
  public Optional<ErrorCode> lastError() {
    return code("last_error");
  }

  /**
   * Time left under the ceiling, for which IDs need no store: 0 with no slot, and absent for
   * segments.
   */
  public OptionalLong headroomMs() {
    return optional("headroom_ms");
  }

  // end of generated

  /** Failed calls, by code, as a new map. */
  public Map<ErrorCode, Long> failures() {
    var byCode = new EnumMap<ErrorCode, Long>(ErrorCode.class);
    failures.forEach((code, count) -> byCode.put(Convert.constant(ErrorCode.class, code), count));
    return byCode;
  }

  /** A new map of everything by its snake_case name, for JSON. What is absent is null. */
  @JsonValue
  public Map<String, Object> toMap() {
    var map = new LinkedHashMap<>(byName);
    map.put("failures", failures);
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
