package io.github.flakeline;

import com.fasterxml.jackson.annotation.JsonValue;

/**
 * A range of IDs.
 *
 * @param first the lowest, read as unsigned
 * @param last the highest, which is included
 */
public record Bounds(long first, long last) {
  /** What Jackson writes, since JavaScript would round IDs that are bare numbers. */
  private record Json(String first, String last) {}

  @JsonValue
  private Json json() {
    return new Json(Long.toUnsignedString(first), Long.toUnsignedString(last));
  }

  @Override
  public String toString() {
    return "Bounds[first=%s, last=%s]"
        .formatted(Long.toUnsignedString(first), Long.toUnsignedString(last));
  }
}
