package io.github.flakeline;

import java.math.BigInteger;
import java.util.OptionalLong;

/** Telling repeated and reordered events from new ones, and where Kafka puts a key. */
public final class Order {
  private static final Verdict[] VERDICTS = Verdict.values();

  private Order() {}

  static Verdict verdict(SharedBuffer results) {
    return VERDICTS[results.getInt()];
  }

  /** Judges an event by a counter that each key raises by one, from 1. */
  public static Verdict checkVersion(long current, long incoming) {
    return checkVersion(OptionalLong.of(current), incoming);
  }

  /** The same, where {@code current} is empty before any event has been applied. */
  public static Verdict checkVersion(OptionalLong current, long incoming) {
    return checkVersion(current, incoming, 1);
  }

  /** The same, counting from {@code first}. A negative version is refused. */
  public static Verdict checkVersion(OptionalLong current, long incoming, long first) {
    if (current.orElse(0) < 0 || incoming < 0 || first < 0) {
      throw Core.refusal(ErrorCode.VERSION_INVALID);
    }
    return checkVersionUnsigned(current, incoming, first);
  }

  /** The same, with each version read as unsigned. */
  public static Verdict checkVersionUnsigned(OptionalLong current, long incoming, long first) {
    try (var buffer = SharedBuffer.take()) {
      buffer.putOptional(current).putNumber(incoming).putNumber(first);
      return verdict(buffer.call(Native::checkVersion));
    }
  }

  /**
   * The UUID text that these parts always give, in every language.
   *
   * @param parts each a {@code String}, a {@code byte[]}, or a {@code Byte}, {@code Short}, {@code
   *     Integer}, {@code Long} or {@code BigInteger} that is not negative. A number is the same as
   *     its decimal text, so pass an ID of 2^63 or more through {@link Ids#formatId(long)}.
   * @throws IllegalArgumentException if a part has another type
   */
  public static String idempotencyKey(Object... parts) {
    try (var buffer = SharedBuffer.take()) {
      buffer.putNumber(parts.length);
      for (Object part : parts) {
        buffer.putBytes(keyPart(part));
      }
      return buffer.call(Native::idempotencyKey).getAscii();
    }
  }

  private static byte[] keyPart(Object part) {
    if (part instanceof byte[] bytes) {
      return bytes;
    } else if (part instanceof String text) {
      return Convert.utf8(text);
    } else if (!isInteger(part)) {
      throw new IllegalArgumentException(
          "a key part is a String, a byte[] or an integer, not " + part.getClass().getName());
    } else if (((Number) part).doubleValue() < 0) {
      throw Core.refusal(ErrorCode.KEY_PART_NEGATIVE);
    }
    return Convert.utf8(part.toString());
  }

  private static boolean isInteger(Object part) {
    return part instanceof Long
        || part instanceof Integer
        || part instanceof Short
        || part instanceof Byte
        || part instanceof BigInteger;
  }

  /** The partition that a producer puts a key in, among {@code count}. */
  public static int partition(byte[] key, int count, Partitioner partitioner) {
    try (var buffer = SharedBuffer.take()) {
      buffer.putBytes(key).putNumber(count).putNumber(partitioner.ordinal());
      return buffer.call(Native::partition).getInt();
    }
  }

  /** The same for a key that is sent as UTF-8. */
  public static int partition(String key, int count, Partitioner partitioner) {
    return partition(Convert.utf8(key), count, partitioner);
  }
}
