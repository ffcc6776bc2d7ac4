package io.github.flakeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.Arrays;

/**
 * A time, a counter and a node. Stamps sort as the UTF-8 of their text: {@code
 * 2025-03-04T05:06:07.120Z-000a-node}.
 */
public final class HybridStamp implements Comparable<HybridStamp> {
  private final String text;
  private final long unixMs;
  private final int counter;
  private final String node;

  HybridStamp(SharedBuffer results) {
    text = results.getText();
    unixMs = results.getNumber();
    counter = results.getInt();
    node = results.getText();
  }

  /** Reads a stamp's text. */
  public static HybridStamp parse(String text) {
    try (var buffer = SharedBuffer.take()) {
      return new HybridStamp(buffer.putText(text).call(Native::hybridParse));
    }
  }

  /** The highest wall-clock reading that led to this stamp, in Unix milliseconds. */
  public long unixMs() {
    return unixMs;
  }

  /** The same time as an instant. */
  public Instant instant() {
    return Instant.ofEpochMilli(unixMs());
  }

  /** Orders the events within one millisecond. */
  public int counter() {
    return counter;
  }

  /** The node that made the stamp. */
  public String node() {
    return node;
  }

  @Override
  public int compareTo(HybridStamp other) {
    return Arrays.compareUnsigned(toString().getBytes(UTF_8), other.toString().getBytes(UTF_8));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof HybridStamp stamp && text.equals(stamp.text);
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  /** The text that {@link #parse} reads. */
  @JsonValue
  @Override
  public String toString() {
    return text;
  }
}
