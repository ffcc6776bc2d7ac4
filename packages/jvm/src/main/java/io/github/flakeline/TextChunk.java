package io.github.flakeline;

/** Some rows of a column of text, end to end. */
final class TextChunk {
  private final int[] offsets;
  private char[] text;

  TextChunk(int size) {
    int rows = Math.min(size, Chunks.ROWS);
    offsets = new int[rows + 1];
    text = new char[rows * Native.WIDTH];
  }

  /** Takes as many rows as fit from {@code start} on, at least one, and says how many. */
  int fill(String[] texts, int start, Chunks chunks) {
    int limit = Math.min(texts.length - start, offsets.length - 1);
    int end = 0;
    for (int count = 0; count < limit; count++) {
      String row = texts[start + count];
      if (row == null) {
        chunks.setNull(start + count);
      } else if (chunks.isPresent(start + count)) {
        int length = row.length();
        if (length > text.length - end) {
          if (count > 0) {
            return count;
          }
          text = new char[length];
        }
        // getBytes would be quicker, but it cuts U+0130 down to the digit 0.
        row.getChars(0, length, text, end);
        end += length;
      }
      offsets[count + 1] = end;
    }
    return limit;
  }

  char[] text() {
    return text;
  }

  /** Where each row starts, and where the last one ends. */
  int[] offsets() {
    return offsets;
  }
}
