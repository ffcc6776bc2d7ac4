package io.github.flakeline;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An immutable vector clock. A zero entry equals a missing one. */
public final class VectorClock {
  private static final Causality[] CAUSALITIES = Causality.values();

  /** The entries as the library packs them. Equal clocks have equal bytes. */
  private final byte[] packed;

  private VectorClock(SharedBuffer results) {
    packed = results.getBytes();
  }

  /** The clock that has seen nothing. */
  public static VectorClock empty() {
    return of(Map.of());
  }

  /** The clock with these nodes' counters. */
  public static VectorClock of(Map<String, Long> counters) {
    var entries = List.copyOf(counters.entrySet());
    try (var buffer = SharedBuffer.take()) {
      buffer.putNumber(entries.size());
      entries.forEach(entry -> buffer.putText(entry.getKey()).putNumber(entry.getValue()));
      return new VectorClock(buffer.call(Native::vectorFromEntries));
    }
  }

  /** Reads a JSON object of counters. A repeated key is an error. */
  public static VectorClock fromJson(String json) {
    try (var buffer = SharedBuffer.take()) {
      return new VectorClock(buffer.putText(json).call(Native::vectorFromJson));
    }
  }

  /** The canonical JSON: no spaces, no zero entries, keys sorted by their UTF-8 bytes. */
  public String toJson() {
    try (var buffer = SharedBuffer.take()) {
      return buffer.putBytes(packed).call(Native::vectorToJson).getText();
    }
  }

  /** The entries above zero, in the same order. */
  @JsonValue
  public Map<String, Long> toMap() {
    try (var buffer = SharedBuffer.take()) {
      var counters = new LinkedHashMap<String, Long>();
      int count = buffer.putBytes(packed).call(Native::vectorEntries).getInt();
      for (int entry = 0; entry < count; entry++) {
        counters.put(buffer.getText(), buffer.getNumber());
      }
      return Collections.unmodifiableMap(counters);
    }
  }

  /** A node's counter, or 0. To look at many, call {@link #toMap} once. */
  public long get(String node) {
    try (var buffer = SharedBuffer.take()) {
      return buffer.putBytes(packed).putText(node).call(Native::vectorGet).getNumber();
    }
  }

  /** The clock after one more event at a node. */
  public VectorClock increment(String node) {
    try (var buffer = SharedBuffer.take()) {
      return new VectorClock(buffer.putBytes(packed).putText(node).call(Native::vectorIncrement));
    }
  }

  /** The clock that has seen everything either has. */
  public VectorClock merge(VectorClock other) {
    try (var buffer = SharedBuffer.take()) {
      return new VectorClock(
          buffer.putBytes(packed).putBytes(other.packed).call(Native::vectorMerge));
    }
  }

  /** How this clock stands to another. */
  public Causality compare(VectorClock other) {
    try (var buffer = SharedBuffer.take()) {
      buffer.putBytes(packed).putBytes(other.packed);
      return CAUSALITIES[buffer.call(Native::vectorCompare).getInt()];
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof VectorClock clock && Arrays.equals(packed, clock.packed);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(packed);
  }

  /** The same as {@link #toJson}. */
  @Override
  public String toString() {
    return toJson();
  }
}
