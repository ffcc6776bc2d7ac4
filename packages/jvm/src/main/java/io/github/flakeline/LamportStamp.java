package io.github.flakeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;

/** A counter and a node. Stamps sort as the UTF-8 of their text: {@code 0000000000000042-node}. */
public final class LamportStamp implements Comparable<LamportStamp> {
  private final String text;
  private final long counter;
  private final String node;

  LamportStamp(SharedBuffer results) {
    text = results.getText();
    counter = results.getNumber();
    node = results.getText();
  }

  /** Reads a stamp's text. */
  public static LamportStamp parse(String text) {
    try (var buffer = SharedBuffer.take()) {
      return new LamportStamp(buffer.putText(text).call(Native::lamportParse));
    }
  }

  /** The logical time. */
  public long counter() {
    return counter;
  }

  /** The node that made the stamp. */
  public String node() {
    return node;
  }

  @Override
  public int compareTo(LamportStamp other) {
    return Arrays.compareUnsigned(toString().getBytes(UTF_8), other.toString().getBytes(UTF_8));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof LamportStamp stamp && text.equals(stamp.text);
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
