package io.github.flakeline;

/** A column of canonical timestamps. Each becomes a string when it is read. */
final class TextColumn extends Column<String> {
  private final byte[] texts;

  TextColumn(Chunks chunks, byte[] texts) {
    super(chunks);
    this.texts = texts;
  }

  @Override
  public String get(int row) {
    return isPresent(row) ? Convert.ascii(texts, row * Native.WIDTH, Native.WIDTH) : null;
  }
}
