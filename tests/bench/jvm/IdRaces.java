import io.github.flakeline.DecodedColumns;
import io.github.flakeline.Layout;
import io.github.flakeline.Parts;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Decoding, against what people write by hand for twitter's layout, which checks nothing. */
final class IdRaces {
  private static final long TWITTER_EPOCH = 1288834974657L;

  private final Layout twitter = Layout.parse("twitter");
  private final long[] ids = new SplittableRandom(1).longs(Race.ROWS, 0, Long.MAX_VALUE).toArray();

  private record Decoded(long[] unixMs, int[] sequence, int[] datacenter, int[] worker) {
    Decoded() {
      this(new long[Race.ROWS], new int[Race.ROWS], new int[Race.ROWS], new int[Race.ROWS]);
    }

    long[][] columns() {
      return new long[][] {unixMs, widened(sequence), widened(datacenter), widened(worker)};
    }

    private static long[] widened(int[] column) {
      return Arrays.stream(column).asLongStream().toArray();
    }
  }

  void run() {
    long[][] wanted = shifted().columns();
    new Race("decode an array", wanted)
        .enter("flakeline", () -> twitter.decodeMany(ids), IdRaces::columns)
        .enter("shifts and masks", this::shifted, Decoded::columns)
        .run();
    new Race("decode one and read its time", wanted[0])
        .enter("flakeline", this::times)
        .enter("a bare shift", this::shiftedTimes)
        .run();
    new Race("decode one", wanted)
        .enter("flakeline", this::decodeEach, Decoded::columns)
        .enter("shifts and masks", this::shifted, Decoded::columns)
        .run();
  }

  private static long[][] columns(DecodedColumns decoded) {
    return Stream.concat(
            Stream.of(decoded.unixMs(), decoded.sequence()), decoded.fields().values().stream())
        .map(column -> column.toLongArray(0))
        .toArray(long[][]::new);
  }

  private Decoded decodeEach() {
    var out = new Decoded();
    for (int row = 0; row < ids.length; row++) {
      Parts parts = twitter.decode(ids[row]);
      out.unixMs[row] = parts.unixMs();
      out.sequence[row] = (int) parts.sequence();
      out.datacenter[row] = parts.fields().get("datacenter").intValue();
      out.worker[row] = parts.fields().get("worker").intValue();
    }
    return out;
  }

  private Decoded shifted() {
    var out = new Decoded();
    for (int row = 0; row < ids.length; row++) {
      long id = ids[row];
      out.unixMs[row] = (id >>> 22) + TWITTER_EPOCH;
      out.sequence[row] = (int) id & 4095;
      out.datacenter[row] = (int) (id >>> 17) & 31;
      out.worker[row] = (int) (id >>> 12) & 31;
    }
    return out;
  }

  private long[] times() {
    var out = new long[Race.ROWS];
    for (int row = 0; row < out.length; row++) {
      out[row] = twitter.decode(ids[row]).unixMs();
    }
    return out;
  }

  private long[] shiftedTimes() {
    var out = new long[Race.ROWS];
    for (int row = 0; row < out.length; row++) {
      out[row] = (ids[row] >>> 22) + TWITTER_EPOCH;
    }
    return out;
  }
}
