package io.github.flakeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonValue;
import io.github.flakeline.internal.GlueKt;
import io.github.flakeline.internal.RawLamport;
import java.util.Arrays;

/** A counter and a node. Stamps sort as the UTF-8 of their text: {@code 0000000000000042-node}. */
public final class LamportStamp implements Comparable<LamportStamp> {
  private final RawLamport raw;

  LamportStamp(RawLamport raw) {
    this.raw = raw;
  }

  /** Reads a stamp's text. */
  public static LamportStamp parse(String text) {
    return new LamportStamp(Core.call(() -> GlueKt.lamportParse(Convert.text(text))));
  }

  /** The logical time. */
  public long counter() {
    return raw.getCounter();
  }

  /** The node that made the stamp. */
  public String node() {
    return raw.getNode();
  }

  @Override
  public int compareTo(LamportStamp other) {
    return Arrays.compareUnsigned(toString().getBytes(UTF_8), other.toString().getBytes(UTF_8));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof LamportStamp stamp && raw.equals(stamp.raw);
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
