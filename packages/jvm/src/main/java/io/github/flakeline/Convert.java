package io.github.flakeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flakeline.internal.Entry;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;

/** Java's values on their way to and from the glue. */
final class Convert {
  private static final Instant EARLIEST = Instant.ofEpochMilli(Long.MIN_VALUE);
  private static final Instant LATEST = Instant.ofEpochMilli(Long.MAX_VALUE);
  private static final Duration LONGEST = Duration.ofMillis(Long.MAX_VALUE);

  private Convert() {}

  /** The text itself, unless it has a lone surrogate, which an encoder would replace. */
  static String text(String text) {
    int fault = loneSurrogate(text);
    if (fault >= 0) {
      long position = text.substring(0, fault).getBytes(UTF_8).length;
      throw Core.refusal(ErrorCode.TEXT_NOT_UNICODE, position);
    }
    return text;
  }

  static byte[] utf8(String text) {
    return text(text).getBytes(UTF_8);
  }

  @SuppressWarnings("deprecation") // Right for ASCII, and the only constructor that just copies.
  static String ascii(byte[] bytes, int start, int length) {
    return new String(bytes, 0, start, length);
  }

  private static int loneSurrogate(String text) {
    for (int index = 0; index < text.length(); index++) {
      if (Character.isSurrogate(text.charAt(index))) {
        if (Character.isBmpCodePoint(text.codePointAt(index))) {
          return index;
        }
        index++;
      }
    }
    return -1;
  }

  /** Rounds up, so that a short limit does not become 0. */
  static long ms(Duration duration) {
    if (duration.isNegative() || duration.compareTo(LONGEST) > 0) {
      throw Core.refusal(ErrorCode.ARGUMENT_INVALID);
    }
    return duration.plusNanos(999_999).toMillis();
  }

  /** Floors. An instant that no {@code long} holds becomes one that the core refuses. */
  static long unixMs(Instant time) {
    if (time.isBefore(EARLIEST)) {
      return Long.MIN_VALUE;
    }
    return time.isAfter(LATEST) ? Long.MAX_VALUE : time.toEpochMilli();
  }

  static List<Entry> entries(Map<String, Long> values) {
    var entries = new ArrayList<Entry>();
    values.forEach((name, value) -> entries.add(new Entry(text(name), value)));
    return entries;
  }

  static Map<String, Long> map(List<Entry> entries) {
    var values = new LinkedHashMap<String, Long>();
    entries.forEach(entry -> values.put(entry.getName(), entry.getValue()));
    return Collections.unmodifiableMap(values);
  }

  /** Unlike {@link Map#copyOf}, it keeps the order. */
  static <K, V> Map<K, V> frozen(Map<K, V> map) {
    return Collections.unmodifiableMap(new LinkedHashMap<>(map));
  }

  static OptionalLong optional(Long value) {
    return value == null ? OptionalLong.empty() : OptionalLong.of(value);
  }

  static <E extends Enum<E>> E constant(Class<E> type, String name) {
    return Enum.valueOf(type, name.toUpperCase(Locale.ROOT));
  }

  /** The name that a constant has in every language. */
  static String name(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  static LongBuffer unpack(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
  }

  /** A limit that may be absent, and may not be negative. */
  static OptionalLong limit(Long chosen) {
    if (chosen != null && chosen < 0) {
      throw Core.refusal(ErrorCode.ARGUMENT_INVALID);
    }
    return optional(chosen);
  }
}
