package io.github.flakeline;

import java.time.Instant;

/** RFC 3339 timestamps, to the millisecond. Finer times are floored. */
public final class Timestamps {
  private Timestamps() {}

  /** Writes Unix milliseconds like {@code 2025-03-04T05:06:07.120Z}. */
  public static String formatTimestamp(long unixMs) {
    try (var buffer = SharedBuffer.take()) {
      return buffer.putNumber(unixMs).call(Native::formatTimestamp).getAscii();
    }
  }

  /** Writes an instant like {@code 2025-03-04T05:06:07.120Z}. */
  public static String formatTimestamp(Instant time) {
    return formatTimestamp(Convert.unixMs(time));
  }

  /** Reads any RFC 3339 timestamp as Unix milliseconds. */
  public static long parseTimestamp(String text) {
    return parseTimestamp(text, Syntax.GENERAL);
  }

  /** Reads a timestamp as Unix milliseconds. */
  public static long parseTimestamp(String text, Syntax syntax) {
    return parseTimestamp(Convert.utf8(text), syntax);
  }

  /** Reads a timestamp's UTF-8 bytes as Unix milliseconds. */
  public static long parseTimestamp(byte[] text, Syntax syntax) {
    try (var buffer = SharedBuffer.take()) {
      buffer.putFlag(syntax.isStrict()).putBytes(text);
      return buffer.call(Native::parseTimestamp).getNumber();
    }
  }

  /** Reads any RFC 3339 timestamp as an instant. */
  public static Instant parseInstant(String text) {
    return parseInstant(text, Syntax.GENERAL);
  }

  /** Reads a timestamp as an instant. */
  public static Instant parseInstant(String text, Syntax syntax) {
    return Instant.ofEpochMilli(parseTimestamp(text, syntax));
  }

  /** Writes up to 10,000,000 times, and fails at the first bad one. */
  public static Column<String> formatTimestamps(long[] unixMs) {
    return formatTimestamps(unixMs, Rows.failOnBad());
  }

  /** Writes up to 10,000,000 times. */
  public static Column<String> formatTimestamps(long[] unixMs, Rows rows) {
    Chunks chunks = rows.chunks(unixMs.length);
    byte[] out = new byte[unixMs.length * Native.WIDTH];
    chunks.sendAll(
        (start, count, present, nullBad) ->
            Native.formatTimestamps(unixMs, out, start, count, present, nullBad));
    return new TextColumn(chunks, out);
  }

  /** Reads a column of any RFC 3339 timestamps, and fails at the first bad one. */
  public static LongColumn parseTimestamps(String[] texts) {
    return parseTimestamps(texts, Syntax.GENERAL, Rows.failOnBad());
  }

  /** Reads up to 10,000,000 timestamps as Unix milliseconds. Null stays null. */
  public static LongColumn parseTimestamps(String[] texts, Syntax syntax, Rows rows) {
    Chunks chunks = rows.chunks(texts.length);
    boolean strict = syntax.isStrict();
    var chunk = new TextChunk(texts.length);
    long[] out = new long[texts.length];
    Chunks.Call parse =
        (start, count, present, nullBad) ->
            Native.parseTimestamps(
                chunk.text(), chunk.offsets(), strict, out, start, count, present, nullBad);
    for (int start = 0; start < texts.length; ) {
      int count = chunk.fill(texts, start, chunks);
      chunks.send(start, count, parse);
      start += count;
    }
    return new LongColumn(chunks, out);
  }
}
