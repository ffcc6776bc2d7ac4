package io.github.flakeline;

/** A column of shards, which can also be read without boxing. */
public final class IntColumn extends Column<Integer> {
  private final int[] values;

  IntColumn(Chunks chunks, int[] values) {
    super(chunks);
    this.values = values;
  }

  @Override
  public Integer get(int row) {
    return isPresent(row) ? values[row] : null;
  }

  /**
   * A row's value, without boxing.
   *
   * @throws java.util.NoSuchElementException if the row is null
   */
  public int getInt(int row) {
    requirePresent(row);
    return values[row];
  }

  /** The rows as a new array, with {@code ifNull} for each null one. */
  public int[] toIntArray(int ifNull) {
    int[] rows = new int[size()];
    for (int row = 0; row < rows.length; row++) {
      rows[row] = isPresent(row) ? values[row] : ifNull;
    }
    return rows;
  }
}
