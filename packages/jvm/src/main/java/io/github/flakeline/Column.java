package io.github.flakeline;

import java.util.AbstractList;
import java.util.Collections;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.RandomAccess;

/** An immutable list that a column call returns. A null row is a null element. */
public abstract sealed class Column<T> extends AbstractList<T> implements RandomAccess
    permits IntColumn, LongColumn, TextColumn {
  private final int size;
  private final boolean[] present;
  private final List<FlakelineException> errors;

  Column(Chunks chunks) {
    size = chunks.size();
    present = chunks.present();
    errors = Collections.unmodifiableList(chunks.errors());
  }

  @Override
  public final int size() {
    return size;
  }

  /** Whether a row holds a value. */
  public final boolean isPresent(int row) {
    Objects.checkIndex(row, size);
    return present == null || present[row];
  }

  final boolean mayHaveNulls() {
    return present != null;
  }

  final void requirePresent(int row) {
    if (!isPresent(row)) {
      throw new NoSuchElementException("row " + row + " is null");
    }
  }

  /** The error of each row that {@link Rows#nullBad} made null, in row order. */
  public final List<FlakelineException> errors() {
    return errors;
  }
}
