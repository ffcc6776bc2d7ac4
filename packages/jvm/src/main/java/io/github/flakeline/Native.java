package io.github.flakeline;

import com.sun.jna.Function;
import com.sun.jna.JNIEnv;
import com.sun.jna.Library;
import com.sun.jna.Pointer;
import io.github.flakeline.internal.FfiConverterTypeReport;
import io.github.flakeline.internal.GlueKt;
import io.github.flakeline.internal.Report;
import java.nio.ByteBuffer;
import java.util.Map;

/**
 * The calls that go through JNI, which costs far less than uniffi does. Call {@link
 * Core#requireLoaded} first.
 *
 * <p>Most are a {@link SharedBuffer.Operation}. A column call ends with the arguments of {@link
 * Chunks.Call}, and gives the same answer.
 */
final class Native {
  /** The length of a canonical timestamp. */
  static final int WIDTH = 24;

  private Native() {}

  static void bind() {
    Function binder = Function.getFunction(new Pointer(GlueKt.nativeBinder()));
    Object[] arguments = {JNIEnv.CURRENT, Native.class};
    binder.invoke(void.class, arguments, Map.of(Library.OPTION_ALLOW_OBJECTS, true));
  }

  static Report read(ByteBuffer reports) {
    return FfiConverterTypeReport.INSTANCE.read(reports);
  }

  /** The methods that do not use the shared buffer throw by calling this. */
  private static void refuse(byte[] report) {
    throw new FlakelineException(read(ByteBuffer.wrap(report)), true);
  }

  static native int formatId(long address, int length, int capacity);

  static native int parseId(long address, int length, int capacity);

  static native int shard(long address, int length, int capacity);

  static native int publicEncode(long address, int length, int capacity);

  static native int publicDecode(long address, int length, int capacity);

  static native int formatTimestamp(long address, int length, int capacity);

  static native int parseTimestamp(long address, int length, int capacity);

  static native int lamportParse(long address, int length, int capacity);

  static native int lamportStart(long address, int length, int capacity);

  static native int lamportNext(long address, int length, int capacity);

  static native int hybridParse(long address, int length, int capacity);

  static native int hybridStart(long address, int length, int capacity);

  static native int hybridNext(long address, int length, int capacity);

  static native int vectorFromEntries(long address, int length, int capacity);

  static native int vectorFromJson(long address, int length, int capacity);

  static native int vectorToJson(long address, int length, int capacity);

  static native int vectorEntries(long address, int length, int capacity);

  static native int vectorGet(long address, int length, int capacity);

  static native int vectorIncrement(long address, int length, int capacity);

  static native int vectorMerge(long address, int length, int capacity);

  static native int vectorCompare(long address, int length, int capacity);

  static native int readHeaders(long address, int length, int capacity);

  static native int eldestParent(long address, int length, int capacity);

  static native int stageBegin(long address, int length, int capacity);

  static native int stageSend(long address, int length, int capacity);

  static native int lifecycleCheck(long address, int length, int capacity);

  static native int checkVersion(long address, int length, int capacity);

  static native int idempotencyKey(long address, int length, int capacity);

  static native int partition(long address, int length, int capacity);

  /** A generator's next value, or -1 if it has to wait. Keep the generator reachable. */
  static native long next(long generator);

  static native byte[] decodeMany(
      byte[] layout,
      long[] ids,
      long[] unixMs,
      int[] narrow,
      int size,
      int start,
      int count,
      boolean[] present,
      boolean nullBad);

  static native byte[] shardMany(
      long[] ids, int shards, int[] out, int start, int count, boolean[] present, boolean nullBad);

  static native byte[] formatTimestamps(
      long[] unixMs, byte[] out, int start, int count, boolean[] present, boolean nullBad);

  static native byte[] parseTimestamps(
      char[] text,
      int[] offsets,
      boolean strict,
      long[] out,
      int start,
      int count,
      boolean[] present,
      boolean nullBad);
}
