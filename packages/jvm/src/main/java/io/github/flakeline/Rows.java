package io.github.flakeline;

/** Which rows of a column are null, and what a bad row does. It is immutable. */
public final class Rows {
  private final boolean nullBad;
  private final boolean[] present;

  private Rows(boolean nullBad, boolean[] present) {
    this.nullBad = nullBad;
    this.present = present;
  }

  /** The call fails at the first bad row, and names it. This is the default. */
  public static Rows failOnBad() {
    return new Rows(false, null);
  }

  /** A bad row becomes null, and is reported in {@link Column#errors}. */
  public static Rows nullBad() {
    return new Rows(true, null);
  }

  /** The same, with one flag for each row. A row marked false is null, and is not read. */
  public Rows withPresent(boolean... present) {
    return new Rows(nullBad, present.clone());
  }

  /** Begins a call on a column of this many rows. */
  Chunks chunks(int size) {
    return new Chunks(size, present, nullBad);
  }
}
