package io.github.flakeline;

import io.github.flakeline.internal.GlueKt;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What can be done with an ID without its layout. An ID is a {@code long}, read as unsigned. */
public final class Ids {
  private static final Map<String, Layout> PRESETS = new ConcurrentHashMap<>();

  private Ids() {}

  /** Writes an ID in decimal, with no sign. */
  public static String formatId(long id) {
    return formatId(id, Encoding.DECIMAL);
  }

  /** Writes an ID. */
  public static String formatId(long id, Encoding encoding) {
    try (var buffer = SharedBuffer.take()) {
      return buffer.putNumber(id).putNumber(encoding.ordinal()).call(Native::formatId).getAscii();
    }
  }

  /** Reads a decimal ID, up to 2^64-1. */
  public static long parseId(String text) {
    return parseId(text, Encoding.DECIMAL);
  }

  /** Reads an ID. */
  public static long parseId(String text, Encoding encoding) {
    try (var buffer = SharedBuffer.take()) {
      return buffer.putText(text).putNumber(encoding.ordinal()).call(Native::parseId).getNumber();
    }
  }

  /** Places an ID evenly in one of {@code count} shards. */
  public static int shard(long id, int count) {
    try (var buffer = SharedBuffer.take()) {
      return buffer.putNumber(id).putNumber(count).call(Native::shard).getInt();
    }
  }

  /** Places up to 10,000,000 IDs, each in one of {@code count} shards. */
  public static IntColumn shard(long[] ids, int count) {
    return shard(ids, count, Rows.failOnBad());
  }

  /** {@link #shard(long[], int)} for a column that may have nulls. */
  public static IntColumn shard(long[] ids, int count, Rows rows) {
    Chunks chunks = rows.chunks(ids.length);
    int[] out = new int[ids.length];
    chunks.sendAll(
        (start, length, present, nullBad) ->
            Native.shardMany(ids, count, out, start, length, present, nullBad));
    return new IntColumn(chunks, out);
  }

  /**
   * Each preset that dates an ID between its launch and now. An ID does not say which layout made
   * it, so this never picks one.
   */
  public static List<Guess> guessLayouts(long id) {
    return guessLayouts(id, System.currentTimeMillis());
  }

  /** {@link #guessLayouts(long)} as of another time. */
  public static List<Guess> guessLayouts(long id, Instant now) {
    return guessLayouts(id, Convert.unixMs(now));
  }

  /** {@link #guessLayouts(long)} as of another time, in Unix milliseconds. */
  public static List<Guess> guessLayouts(long id, long nowMs) {
    return Core.call(() -> GlueKt.guessLayouts(id, nowMs)).stream()
        .map(preset -> new Guess(preset, PRESETS.computeIfAbsent(preset, Layout::parse).decode(id)))
        .toList();
  }
}
