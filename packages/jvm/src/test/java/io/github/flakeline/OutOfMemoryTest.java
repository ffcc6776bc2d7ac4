package io.github.flakeline;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class OutOfMemoryTest {
  /** Leaves too little heap for a large result, and prints the next number afterwards. */
  static final class Crowded {
    private Crowded() {}

    public static void main(String[] arguments) {
      try (var numbers = SegmentGenerator.open("n", new SegmentOptions().store("memory:"))) {
        long[] ids = new long[5_000_000];
        assertThrows(OutOfMemoryError.class, () -> numbers.take(10_000_000));
        assertThrows(OutOfMemoryError.class, () -> Support.TWITTER.decodeMany(ids));
        assertThrows(OutOfMemoryError.class, () -> Timestamps.formatTimestamps(ids));
        System.out.print(numbers.next());
      }
    }
  }

  @Test
  void aResultThatCannotFitIsAnErrorThatSpendsNoNumbers() throws Exception {
    assertEquals("1", Support.java(System.getProperty("java.class.path"), Crowded.class));
  }

  @Test
  void aTakeOfManyChunksHasEveryNumberOnce() {
    try (var numbers = SegmentGenerator.open("n", new SegmentOptions().store("memory:"))) {
      assertArrayEquals(LongStream.rangeClosed(1, 100_000).toArray(), numbers.take(100_000));
    }
  }
}
