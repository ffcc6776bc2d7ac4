import com.baomidou.mybatisplus.core.toolkit.Sequence;
import com.github.f4b6a3.tsid.TsidFactory;
import io.github.flakeline.IdGenerator;
import io.github.flakeline.IdOptions;
import io.github.flakeline.Layout;
import java.util.Arrays;
import me.ahoo.cosid.snowflake.MillisecondSnowflakeId;

/**
 * New IDs. A 12-bit sequence would time the wait for the next millisecond, so each contender that
 * can has 20 bits. MyBatis-Plus cannot.
 */
final class GenerateRaces {
  private static final long EPOCH = 1735689600000L;

  private final MillisecondSnowflakeId cosId = new MillisecondSnowflakeId(EPOCH, 41, 2, 20, 1);
  private final TsidFactory tsids = TsidFactory.builder().withNodeBits(2).withNode(1).build();
  private final Sequence myBatis = new Sequence(1, 1);

  void run() {
    Layout layout = Layout.parse("epoch=" + EPOCH + ",time:41,worker:2,sequence:20");
    try (var ids = IdGenerator.open(layout, new IdOptions().store("memory:").slot(1))) {
      new Race("one new ID", (long) Race.ROWS)
          .enter("flakeline", () -> ours(ids), GenerateRaces::distinct)
          .enter("cosid", this::cosId, GenerateRaces::distinct)
          .enter("tsid-creator", this::tsid, GenerateRaces::distinct)
          .enter("mybatis-plus, 4,096 a millisecond", this::myBatis, GenerateRaces::distinct)
          .run();
    }
  }

  private static long distinct(long[] ids) {
    return Arrays.stream(ids).distinct().count();
  }

  private long[] ours(IdGenerator ids) {
    var out = new long[Race.ROWS];
    for (int row = 0; row < out.length; row++) {
      out[row] = ids.next();
    }
    return out;
  }

  private long[] cosId() {
    var out = new long[Race.ROWS];
    for (int row = 0; row < out.length; row++) {
      out[row] = cosId.generate();
    }
    return out;
  }

  private long[] tsid() {
    var out = new long[Race.ROWS];
    for (int row = 0; row < out.length; row++) {
      out[row] = tsids.create().toLong();
    }
    return out;
  }

  private long[] myBatis() {
    var out = new long[Race.ROWS];
    for (int row = 0; row < out.length; row++) {
      out[row] = myBatis.nextId();
    }
    return out;
  }
}
