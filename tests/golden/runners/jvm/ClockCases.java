import io.github.flakeline.Causality;
import io.github.flakeline.HybridClock;
import io.github.flakeline.HybridOptions;
import io.github.flakeline.HybridStamp;
import io.github.flakeline.LamportClock;
import io.github.flakeline.LamportOptions;
import io.github.flakeline.LamportStamp;
import io.github.flakeline.ManualClock;
import io.github.flakeline.VectorClock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** Logical clocks. */
final class ClockCases {
  private ClockCases() {}

  static Object run(String op, Json a) {
    return switch (op) {
      case "vector" -> vector(a.get("json")).toJson();
      case "vector_entries" -> VectorClock.of(a.get("entries").map(Json::number)).toJson();
      case "vector_get" -> vector(a.get("json")).get(a.text("node"));
      case "vector_increment" -> vector(a.get("json")).increment(a.text("node")).toJson();
      case "vector_merge" -> merge(vector(a.get("a")), vector(a.get("b")));
      case "vector_compare" -> compare(vector(a.get("a")), vector(a.get("b")));
      case "vector_pairs" -> pairs(a.get("clocks").list(ClockCases::vector));
      case "lamport_stamp" -> describe(LamportStamp.parse(a.text("text")));
      case "hybrid_stamp" -> describe(HybridStamp.parse(a.text("text")));
      case "compare_stamps" ->
          a.text("kind").equals("lamport")
              ? order(a, LamportStamp::parse)
              : order(a, HybridStamp::parse);
      case "lamport" -> lamport(a);
      case "hybrid" -> hybrid(a);
      default -> Runner.UNKNOWN;
    };
  }

  private static VectorClock vector(Json json) {
    return VectorClock.fromJson(json.text());
  }

  private static Object merge(VectorClock a, VectorClock b) {
    return List.of(a.merge(b).toJson(), a.toJson(), b.toJson());
  }

  private static Object compare(VectorClock a, VectorClock b) {
    return List.of(a.compare(b).toString(), new HashSet<>(List.of(a)).contains(b));
  }

  private static Object pairs(List<VectorClock> clocks) {
    var counts = new HashMap<Causality, Long>();
    for (int index = 0; index < clocks.size(); index++) {
      for (VectorClock later : clocks.subList(index + 1, clocks.size())) {
        counts.merge(clocks.get(index).compare(later), 1L, Long::sum);
      }
    }
    return counts;
  }

  private static Object describe(LamportStamp stamp) {
    return Map.of("text", stamp.toString(), "counter", stamp.counter(), "node", stamp.node());
  }

  private static Object describe(HybridStamp stamp) {
    return Map.of(
        "text", stamp.toString(),
        "unix_ms", stamp.unixMs(),
        "counter", stamp.counter(),
        "node", stamp.node());
  }

  private static <S extends Comparable<S>> int order(Json a, Function<String, S> parse) {
    return Integer.signum(parse.apply(a.text("a")).compareTo(parse.apply(a.text("b"))));
  }

  private static Object lamport(Json a) {
    var options = new LamportOptions();
    if (a.has("start")) {
      options.start(LamportStamp.parse(a.text("start")));
    }
    if (a.has("max_jump")) {
      options.maxJump(a.number("max_jump"));
    }
    var clock = new LamportClock(a.text("node"), options);
    return script(a, new ManualClock(0), clock::tick, s -> clock.observe(LamportStamp.parse(s)));
  }

  private static Object hybrid(Json a) {
    var time = new ManualClock(a.number("unix_ms"));
    var options = new HybridOptions().clock(time);
    if (a.has("start")) {
      options.start(HybridStamp.parse(a.text("start")));
    }
    if (a.has("max_offset_ms")) {
      options.maxOffsetMs(a.number("max_offset_ms"));
    }
    if (a.has("max_lead_ms")) {
      options.maxLeadMs(a.number("max_lead_ms"));
    }
    var clock = new HybridClock(a.text("node"), options);
    return script(a, time, clock::tick, s -> clock.observe(HybridStamp.parse(s)));
  }

  private static Object script(
      Json a, ManualClock time, Supplier<?> tick, Function<String, ?> observe) {
    return Runner.script(
        a,
        time,
        (action, step) ->
            switch (action) {
              case "tick" -> tick.get().toString();
              case "observe" -> observe.apply(step.text("stamp")).toString();
              default -> throw Runner.unknown(action);
            });
  }
}
