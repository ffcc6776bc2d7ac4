package io.github.flakeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonValue;
import io.github.flakeline.internal.GlueKt;
import io.github.flakeline.internal.RawHybrid;
import java.time.Instant;
import java.util.Arrays;

/**
 * A time, a counter and a node. Stamps sort as the UTF-8 of their text: {@code
 * 2025-03-04T05:06:07.120Z-000a-node}.
 */
public final class HybridStamp implements Comparable<HybridStamp> {
  private final RawHybrid raw;

  HybridStamp(RawHybrid raw) {
    this.raw = raw;
  }

  /** Reads a stamp's text. */
  public static HybridStamp parse(String text) {
    return new HybridStamp(Core.call(() -> GlueKt.hybridParse(Convert.text(text))));
  }

  /** The highest wall-clock reading that led to this stamp, in Unix milliseconds. */
  public long unixMs() {
    return raw.getUnixMs();
  }

  /** The same time as an instant. */
  public Instant instant() {
    return Instant.ofEpochMilli(unixMs());
  }

  /** Orders the events within one millisecond. */
  public int counter() {
    return raw.getCounter();
  }

  /** The node that made the stamp. */
  public String node() {
    return raw.getNode();
  }

  @Override
  public int compareTo(HybridStamp other) {
    return Arrays.compareUnsigned(toString().getBytes(UTF_8), other.toString().getBytes(UTF_8));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof HybridStamp stamp && raw.equals(stamp.raw);
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  /** The text that {@link #parse} reads. */
  @JsonValue
  @Override
  public String toString() {
    return raw.getText();
  }
}
