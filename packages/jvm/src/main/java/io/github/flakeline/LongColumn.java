package io.github.flakeline;

/** A column of numbers, which can also be read without boxing. */
public final class LongColumn extends Column<Long> {
  /** The values, unless they are narrow. */
  private final long[] wide;

  /** Unsigned 32-bit values, from {@link #offset} on. */
  private final int[] narrow;

  private final int offset;

  LongColumn(Chunks chunks, long[] values) {
    super(chunks);
    wide = values;
    narrow = null;
    offset = 0;
  }

  /** One of several columns that lie one after another. */
  LongColumn(Chunks chunks, int[] columns, int index) {
    super(chunks);
    wide = null;
    narrow = columns;
    offset = index * size();
  }

  private long value(int row) {
    return wide != null ? wide[row] : Integer.toUnsignedLong(narrow[offset + row]);
  }

  @Override
  public Long get(int row) {
    return isPresent(row) ? value(row) : null;
  }

  /**
   * A row's value, without boxing.
   *
   * @throws java.util.NoSuchElementException if the row is null
   */
  public long getLong(int row) {
    requirePresent(row);
    return value(row);
  }

  /** The rows as a new array, with {@code ifNull} for each null one. */
  public long[] toLongArray(long ifNull) {
    if (wide != null && !mayHaveNulls()) {
      return wide.clone();
    }
    long[] rows = new long[size()];
    for (int row = 0; row < rows.length; row++) {
      rows[row] = isPresent(row) ? value(row) : ifNull;
    }
    return rows;
  }
}
