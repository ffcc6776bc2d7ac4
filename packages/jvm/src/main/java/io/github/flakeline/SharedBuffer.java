package io.github.flakeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Pointer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Native memory that carries one call's arguments and results. Take one, put the arguments, call,
 * get the results, and close it. {@code shared_buffer.rs} is the other half, and gives the reason.
 *
 * <p>Buffers come from a pool, since one for each virtual thread would cost more than the calls.
 */
final class SharedBuffer implements AutoCloseable {
  private static final int FIRST_CAPACITY = 4096;

  /** Memory that has grown past this is not kept. */
  private static final int KEPT_CAPACITY = 1 << 18;

  private static final int POOL_SIZE = 256;
  private static final ByteBuffer NO_MEMORY = ByteBuffer.allocateDirect(0);
  private static final SharedBuffer[] POOL =
      Stream.generate(SharedBuffer::new).limit(POOL_SIZE).toArray(SharedBuffer[]::new);
  private static final VarHandle TAKEN = takenHandle();

  private volatile int taken;
  private ByteBuffer memory = NO_MEMORY;
  private long address;
  private int position;

  /** Text passes through here on its way to a string. */
  private final byte[] shortText = new byte[64];

  /** A method of {@link Native}. */
  interface Operation {
    int run(long address, int length, int capacity);
  }

  private SharedBuffer() {}

  private static VarHandle takenHandle() {
    try {
      return MethodHandles.lookup().findVarHandle(SharedBuffer.class, "taken", int.class);
    } catch (ReflectiveOperationException impossible) {
      throw new AssertionError(impossible);
    }
  }

  static SharedBuffer take() {
    Core.requireLoaded();
    int first = (int) Thread.currentThread().getId();
    SharedBuffer buffer = POOL[first & (POOL_SIZE - 1)];
    return TAKEN.compareAndSet(buffer, 0, 1) ? buffer : takeAnother(first);
  }

  private static SharedBuffer takeAnother(int first) {
    for (int step = 1; step < POOL_SIZE; step++) {
      SharedBuffer buffer = POOL[(first + step) & (POOL_SIZE - 1)];
      if (TAKEN.compareAndSet(buffer, 0, 1)) {
        return buffer;
      }
    }
    return new SharedBuffer();
  }

  @Override
  public void close() {
    position = 0;
    if (memory.capacity() > KEPT_CAPACITY) {
      memory = NO_MEMORY;
    }
    TAKEN.setRelease(this, 0);
  }

  /** Moves past the next bytes, making room for them, and says where they start. */
  private int reserve(int length) {
    int start = position;
    if (length > memory.capacity() - start) {
      grow(length);
    }
    position = start + length;
    return start;
  }

  private void grow(int more) {
    long needed = (long) position + more;
    if (needed >= Integer.MAX_VALUE) {
      throw Core.refusal(ErrorCode.INPUT_TOO_LONG);
    }
    int capacity = (int) Math.min(Math.max(2 * needed, FIRST_CAPACITY), Integer.MAX_VALUE);
    ByteBuffer larger = ByteBuffer.allocateDirect(capacity).order(ByteOrder.nativeOrder());
    address = Pointer.nativeValue(com.sun.jna.Native.getDirectBufferPointer(larger));
    memory = larger.put(0, memory, 0, position);
  }

  SharedBuffer putNumber(long number) {
    int start = reserve(Long.BYTES);
    memory.putLong(start, number);
    return this;
  }

  SharedBuffer putFlag(boolean flag) {
    return putNumber(flag ? 1 : 0);
  }

  SharedBuffer putOptional(OptionalLong number) {
    return number.isEmpty() ? putFlag(false) : putFlag(true).putNumber(number.getAsLong());
  }

  SharedBuffer putBytes(byte[] bytes) {
    int start = putNumber(bytes.length).reserve(bytes.length);
    memory.put(start, bytes);
    return this;
  }

  SharedBuffer putNullableBytes(byte[] bytes) {
    return bytes == null ? putNumber(-1) : putBytes(bytes);
  }

  SharedBuffer putText(String text) {
    return putBytes(Convert.utf8(text));
  }

  SharedBuffer putNullableText(String text) {
    return text == null ? putNumber(-1) : putText(text);
  }

  /** Runs an operation on what has been put. Its results come next. */
  SharedBuffer call(Operation operation) {
    int length = operation.run(address, position, memory.capacity());
    if (length < 0 || length > memory.capacity() - position) {
      growOrThrow(operation, length);
    }
    return this;
  }

  /** A negative answer is the complement of the length of an error's report. */
  private void growOrThrow(Operation operation, int answer) {
    int length = answer < 0 ? ~answer : answer;
    if (length <= memory.capacity() - position) {
      throw new FlakelineException(Native.read(memory.slice(position, length)), true);
    }
    grow(length);
    call(operation);
  }

  long getNumber() {
    long number = memory.getLong(position);
    position += Long.BYTES;
    return number;
  }

  int getInt() {
    return (int) getNumber();
  }

  OptionalLong getOptional() {
    return getNumber() == 0 ? OptionalLong.empty() : OptionalLong.of(getNumber());
  }

  /** Bytes, or null. */
  byte[] getBytes() {
    int length = getInt();
    return length < 0 ? null : fill(new byte[length], length);
  }

  /** Text, or null. */
  String getText() {
    int length = getInt();
    if (length < 0) {
      return null;
    }
    byte[] bytes = length <= shortText.length ? shortText : new byte[length];
    return new String(fill(bytes, length), 0, length, UTF_8);
  }

  /** An ID, a timestamp or a header's name: up to 64 characters that need no decoding. */
  String getAscii() {
    int length = getInt();
    return Convert.ascii(fill(shortText, length), 0, length);
  }

  private byte[] fill(byte[] bytes, int length) {
    memory.get(position, bytes, 0, length);
    position += length;
    return bytes;
  }

  <T> List<T> getList(Function<SharedBuffer, T> getItem) {
    int count = getInt();
    if (count == 0) {
      return List.of();
    }
    var items = new ArrayList<T>(count);
    while (items.size() < count) {
      items.add(getItem.apply(this));
    }
    return List.copyOf(items);
  }
}
