package io.github.flakeline;

import static io.github.flakeline.Support.TWITTER;
import static io.github.flakeline.Support.refused;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Columns of several chunks, with null and bad rows, against the one-value calls. */
class LongColumnsTest {
  private static final int SIZE = 4 * Chunks.ROWS + 29;

  private final SplittableRandom random = new SplittableRandom(6);
  private final boolean[] present = new boolean[SIZE];

  LongColumnsTest() {
    IntStream.range(0, SIZE).forEach(row -> present[row] = random.nextInt(5) > 0);
  }

  /** The first bad row is past the second chunk. */
  private boolean isBad(int row) {
    return row > 1100 && random.nextInt(9) == 0;
  }

  private long[] numbers(long bound, long bad) {
    return IntStream.range(0, SIZE)
        .mapToLong(row -> isBad(row) ? bad : random.nextLong(bound))
        .toArray();
  }

  private void assertAgree(IntFunction<Object> one, Function<Rows, Column<?>> many) {
    var values = new ArrayList<Object>();
    var faults = new ArrayList<List<?>>();
    for (int row = 0; row < SIZE; row++) {
      try {
        values.add(present[row] ? one.apply(row) : null);
      } catch (FlakelineException error) {
        values.add(null);
        faults.add(List.of(row, error.code(), error.position()));
      }
    }
    Column<?> column = many.apply(Rows.nullBad().withPresent(present));
    assertEquals(values, column);
    assertEquals(
        faults,
        column.errors().stream()
            .map(e -> List.of(e.row().getAsInt(), e.code(), e.position()))
            .toList());

    Rows strict = Rows.failOnBad().withPresent(present);
    if (faults.isEmpty()) {
      assertEquals(values, many.apply(strict));
    } else {
      FlakelineException first = column.errors().get(0);
      assertEquals(
          first.getMessage(), refused(first.code(), () -> many.apply(strict)).getMessage());
    }
  }

  @Test
  void formatting() {
    long[] times = numbers(4_000_000_000_000L, Long.MIN_VALUE);
    assertAgree(
        row -> Timestamps.formatTimestamp(times[row]),
        rows -> Timestamps.formatTimestamps(times, rows));
  }

  @Test
  void parsing() {
    String[] odd = {
      null,
      "",
      "2023-02-29T00:00:00.000Z",
      "2025-03-04T08:06:07.120999+03:00",
      "2025-03-04T05:06:07.12\u0130Z",
      "2025-03-04T05:06:07.12\u00e9Z",
      "\u00e9\ud83d\ude00\ud800",
      "9".repeat(20_000),
      "1970-01-01T00:00:00." + "1".repeat(30) + "Z"
    };
    String[] texts =
        IntStream.range(0, SIZE)
            .mapToObj(
                row ->
                    isBad(row)
                        ? odd[random.nextInt(odd.length)]
                        : Timestamps.formatTimestamp(random.nextLong(4_000_000_000_000L)))
            .toArray(String[]::new);
    for (Syntax syntax : Syntax.values()) {
      assertAgree(
          row -> texts[row] == null ? null : Timestamps.parseTimestamp(texts[row], syntax),
          rows -> Timestamps.parseTimestamps(texts, syntax, rows));
    }
  }

  @Test
  void decoding() {
    long[] ids = numbers(Long.MAX_VALUE, -1);
    assertAgree(
        row -> TWITTER.decode(ids[row]).unixMs(), rows -> TWITTER.decodeMany(ids, rows).unixMs());
    assertAgree(
        row -> TWITTER.decode(ids[row]).sequence(),
        rows -> TWITTER.decodeMany(ids, rows).sequence());
    for (String name : List.of("datacenter", "worker")) {
      assertAgree(
          row -> TWITTER.decode(ids[row]).fields().get(name),
          rows -> TWITTER.decodeMany(ids, rows).fields().get(name));
    }
  }

  @Test
  void sharding() {
    long[] ids = LongStream.generate(random::nextLong).limit(SIZE).toArray();
    assertAgree(row -> Ids.shard(ids[row], 1000), rows -> Ids.shard(ids, 1000, rows));
  }
}
