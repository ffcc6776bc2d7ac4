package io.github.flakeline;

import com.fasterxml.jackson.annotation.JsonValue;
import io.github.flakeline.internal.GlueKt;
import io.github.flakeline.internal.VectorPair;
import java.util.Map;

/** An immutable vector clock. A zero entry equals a missing one. */
public final class VectorClock {
  /** Canonical, so that equal clocks have equal text. */
  private final String json;

  private VectorClock(Core.Call<String> json) {
    this.json = Core.call(json);
  }

  /** The clock that has seen nothing. */
  public static VectorClock empty() {
    return of(Map.of());
  }

  /** The clock with these nodes' counters. */
  public static VectorClock of(Map<String, Long> counters) {
    return new VectorClock(() -> GlueKt.vectorFromEntries(Convert.entries(counters)));
  }

  /** Reads a JSON object of counters. A repeated key is an error. */
  public static VectorClock fromJson(String json) {
    return new VectorClock(() -> GlueKt.vectorFromJson(Convert.text(json)));
  }

  /** The canonical JSON: no spaces, no zero entries, keys sorted by their UTF-8 bytes. */
  public String toJson() {
    return json;
  }

  /** The entries above zero, in the same order. */
  @JsonValue
  public Map<String, Long> toMap() {
    return Convert.map(Core.call(() -> GlueKt.vectorEntries(json)));
  }

  /** A node's counter, or 0. To look at many, call {@link #toMap} once. */
  public long get(String node) {
    return Core.call(() -> GlueKt.vectorGet(json, Convert.text(node)));
  }

  /** The clock after one more event at a node. */
  public VectorClock increment(String node) {
    return new VectorClock(() -> GlueKt.vectorIncrement(json, Convert.text(node)));
  }

  /** The clock that has seen everything either has. */
  public VectorClock merge(VectorClock other) {
    return new VectorClock(() -> GlueKt.vectorMerge(new VectorPair(json, other.json)));
  }

  /** How this clock stands to another. */
  public Causality compare(VectorClock other) {
    int order = Core.call(() -> GlueKt.vectorCompare(new VectorPair(json, other.json)));
    return Causality.values()[order];
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof VectorClock clock && json.equals(clock.json);
  }

  @Override
  public int hashCode() {
    return json.hashCode();
  }

  /** The same as {@link #toJson}. */
  @Override
  public String toString() {
    return json;
  }
}
