package io.github.flakeline;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One call on a column, which crosses a chunk at a time, and the rows that have become null. */
final class Chunks {
  /** Few enough that a chunk's copies stay in the cache, and enough to hide the crossing. */
  static final int ROWS = 2048;

  /** With the widest layout, the answer still fits one array. */
  private static final int MAX_ROWS = 10_000_000;

  private final int size;
  private final boolean nullBad;
  private final List<FlakelineException> errors = new ArrayList<>();

  /** Null for as long as no row is. */
  private boolean[] present;

  /** Converts some rows. It returns the reports of those that became null, or null. */
  interface Call {
    byte[] run(int start, int count, boolean[] present, boolean nullBad);
  }

  /** Checks a column's size. */
  Chunks(int size, boolean[] present, boolean nullBad) {
    Core.requireLoaded();
    if (size > MAX_ROWS) {
      throw Core.refusal(ErrorCode.INPUT_TOO_LONG);
    } else if (present != null && present.length != size) {
      throw Core.refusal(ErrorCode.ARGUMENT_INVALID);
    }
    this.size = size;
    this.nullBad = nullBad;
    this.present = present == null ? null : present.clone();
  }

  /** Sends every row. An empty column crosses too, so that its other arguments are checked. */
  void sendAll(Call call) {
    int start = 0;
    do {
      send(start, Math.min(ROWS, size - start), call);
      start += ROWS;
    } while (start < size);
  }

  void send(int start, int count, Call call) {
    byte[] answer = call.run(start, count, present, nullBad);
    if (answer != null) {
      for (var reports = ByteBuffer.wrap(answer); reports.hasRemaining(); ) {
        var error = new FlakelineException(Native.read(reports), false);
        setNull(error.row().orElseThrow());
        errors.add(error);
      }
    }
  }

  void setNull(int row) {
    if (present == null) {
      present = new boolean[size];
      Arrays.fill(present, true);
    }
    present[row] = false;
  }

  boolean isPresent(int row) {
    return present == null || present[row];
  }

  int size() {
    return size;
  }

  /** A flag for each row, or null if every row holds a value. */
  boolean[] present() {
    return present;
  }

  List<FlakelineException> errors() {
    return errors;
  }
}
