import io.github.flakeline.PublicIds;
import java.util.List;
import java.util.SplittableRandom;
import org.sqids.Sqids;

/** Public IDs, against Sqids with its default alphabet and blocklist. */
final class PublicRaces {
  /** Sqids takes tens of microseconds for each. */
  private static final int ROWS = 500;

  private final long[] ids = new SplittableRandom(1).longs(ROWS, 1L << 59, 1L << 61).toArray();
  private final PublicIds orders = PublicIds.of("ord", "k".repeat(32));
  private final Sqids sqids = Sqids.builder().build();

  void run() {
    new Race("encode a public ID", ROWS, ids)
        .enter("flakeline", this::encode, this::decode)
        .enter("sqids", this::sqidsEncode, this::sqidsDecode)
        .run();
    String[] ours = encode();
    String[] theirs = sqidsEncode();
    new Race("decode a public ID", ROWS, ids)
        .enter("flakeline", () -> decode(ours))
        .enter("sqids", () -> sqidsDecode(theirs))
        .run();
  }

  private String[] encode() {
    var out = new String[ROWS];
    for (int row = 0; row < out.length; row++) {
      out[row] = orders.encode(ids[row]);
    }
    return out;
  }

  private long[] decode(String[] texts) {
    var out = new long[ROWS];
    for (int row = 0; row < out.length; row++) {
      out[row] = orders.decode(texts[row]);
    }
    return out;
  }

  private String[] sqidsEncode() {
    var out = new String[ROWS];
    for (int row = 0; row < out.length; row++) {
      out[row] = sqids.encode(List.of(ids[row]));
    }
    return out;
  }

  private long[] sqidsDecode(String[] texts) {
    var out = new long[ROWS];
    for (int row = 0; row < out.length; row++) {
      out[row] = sqids.decode(texts[row]).get(0);
    }
    return out;
  }
}
