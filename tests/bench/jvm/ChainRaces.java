import io.github.flakeline.ChainOptions;
import io.github.flakeline.Header;
import io.github.flakeline.ManualClock;
import io.github.flakeline.Stage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** One stage, from a client's incoming headers to its outgoing ones. */
final class ChainRaces {
  private static final int MESSAGES = 1000;

  private final SplittableRandom random = new SplittableRandom(4);
  private final long nowMs = System.currentTimeMillis();
  private final List<List<PlainStage.Pair>> messages =
      Stream.generate(this::message).limit(MESSAGES).toList();

  void run() {
    messages.forEach(this::checkOnAManualClock);
    new Race("begin and send", MESSAGES, names(plain()))
        .enter("flakeline", this::ours, ChainRaces::names)
        .enter("plain Java with java.time", this::plain, ChainRaces::names)
        .run();
  }

  /** Valid headers. Each name is a new string, as it is from a Kafka client. */
  private List<PlainStage.Pair> message() {
    long stage = duration();
    long processing = stage + duration();
    long wait = duration();
    long createdMs = nowMs - duration();
    byte[][] values = {
      PlainStage.timestamp(createdMs - processing - wait),
      PlainStage.timestamp(createdMs),
      PlainStage.digits(stage),
      PlainStage.digits(processing),
      PlainStage.digits(wait),
      PlainStage.digits(processing + wait)
    };
    var headers = new ArrayList<>(List.of(new PlainStage.Pair("trace-id", new byte[16])));
    for (int index = 0; index < values.length; index++) {
      headers.add(
          new PlainStage.Pair(
              new String(PlainStage.NAMES.get(index).toCharArray()), values[index]));
    }
    return headers;
  }

  private long duration() {
    return random.nextLong((long) Math.pow(10, random.nextInt(1, 6)));
  }

  private static List<Header> headers(List<PlainStage.Pair> pairs) {
    return Header.listOf(pairs, PlainStage.Pair::name, PlainStage.Pair::value);
  }

  private void checkOnAManualClock(List<PlainStage.Pair> message) {
    var clock = new ManualClock(nowMs);
    Stage stage = Stage.begin(headers(message), new ChainOptions().clock(clock));
    clock.advance(Duration.ofMillis(7));
    var plain = new PlainStage(message, nowMs, 0).send(nowMs + 7, 7_000_000);
    if (!stage.send().headers().equals(headers(plain.headers()))) {
      throw new AssertionError("the plain stage gives other headers");
    }
  }

  private static List<String> names(List<List<PlainStage.Pair>> sent) {
    return sent.stream().flatMap(List::stream).map(PlainStage.Pair::name).toList();
  }

  private List<List<PlainStage.Pair>> ours() {
    var out = new ArrayList<List<PlainStage.Pair>>(MESSAGES);
    for (var message : messages) {
      var outgoing = new ArrayList<PlainStage.Pair>();
      Stage.begin(headers(message))
          .send()
          .forEachHeader((name, value) -> outgoing.add(new PlainStage.Pair(name, value)));
      out.add(outgoing);
    }
    return out;
  }

  private List<List<PlainStage.Pair>> plain() {
    var out = new ArrayList<List<PlainStage.Pair>>(MESSAGES);
    for (var message : messages) {
      var stage = new PlainStage(message, System.currentTimeMillis(), System.nanoTime());
      out.add(stage.send(System.currentTimeMillis(), System.nanoTime()).headers());
    }
    return out;
  }
}
