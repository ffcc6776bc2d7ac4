package io.github.flakeline;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/**
 * A decoded ID.
 *
 * @param id the ID itself, read as unsigned
 * @param unixMs the start of its tick, in Unix milliseconds
 * @param timestamp the same time as canonical text, or null to have that written when it is read
 * @param sequence the {@code sequence} field, or 0 if the layout has none
 * @param fields the other fields, from the most significant
 */
public record Parts(
    long id, long unixMs, String timestamp, long sequence, Map<String, Long> fields) {
  /** Copies the map. */
  public Parts {
    fields = fields instanceof FieldMap ? fields : Convert.frozen(fields);
  }

  /** The start of the ID's tick, as canonical text. */
  @Override
  public String timestamp() {
    return timestamp != null ? timestamp : Timestamps.formatTimestamp(unixMs);
  }

  /** The start of the ID's tick. */
  public Instant instant() {
    return Instant.ofEpochMilli(unixMs);
  }

  /** A new map in the command line's JSON shape, with the ID as a string. */
  public Map<String, Object> toMap() {
    var map = new LinkedHashMap<String, Object>();
    map.put("id", Long.toUnsignedString(id));
    map.put("unix_ms", unixMs);
    map.put("timestamp", timestamp());
    map.put("sequence", sequence);
    map.put("fields", fields);
    return map;
  }

  /** What Jackson writes, since JavaScript would round an ID that is a bare number. */
  private record Json(
      String id, long unixMs, String timestamp, long sequence, Map<String, Long> fields) {}

  @JsonValue
  private Json json() {
    return new Json(Long.toUnsignedString(id), unixMs, timestamp(), sequence, fields);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Parts parts && json().equals(parts.json());
  }

  @Override
  public int hashCode() {
    return Objects.hash(id, unixMs);
  }

  @Override
  public String toString() {
    return "Parts[id=%s, timestamp=%s, sequence=%s, fields=%s]"
        .formatted(Long.toUnsignedString(id), timestamp(), sequence, fields);
  }
}
