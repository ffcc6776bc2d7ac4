import io.github.flakeline.VectorClock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Vector clocks, against a {@code HashMap}, whose names keep their hash codes. */
final class ClockRaces {
  private static final int PAIRS = 1000;
  private static final int NODES = 8;

  private final SplittableRandom random = new SplittableRandom(1);
  private final List<Map<String, Long>> maps = new ArrayList<>();

  void run() {
    while (maps.size() < 2 * PAIRS) {
      maps.add(counters());
    }
    VectorClock[] clocks = maps.stream().map(VectorClock::of).toArray(VectorClock[]::new);
    new Race("a vector clock merge, of " + NODES + " nodes", PAIRS, mergeMaps())
        .enter(
            "flakeline", () -> merge(clocks), all -> all.stream().map(VectorClock::toMap).toList())
        .enter("plain Java HashMap", this::mergeMaps)
        .run();
  }

  /** One node in sixteen has not been heard from. */
  private Map<String, Long> counters() {
    var counters = new HashMap<String, Long>();
    for (int node = 0; node < NODES; node++) {
      if (random.nextInt(16) > 0) {
        counters.put(("service-" + node).intern(), random.nextLong(1, 1_000_000));
      }
    }
    return counters;
  }

  private static List<VectorClock> merge(VectorClock[] clocks) {
    var out = new ArrayList<VectorClock>(PAIRS);
    for (int pair = 0; pair < PAIRS; pair++) {
      out.add(clocks[2 * pair].merge(clocks[2 * pair + 1]));
    }
    return out;
  }

  private List<Map<String, Long>> mergeMaps() {
    var out = new ArrayList<Map<String, Long>>(PAIRS);
    for (int pair = 0; pair < PAIRS; pair++) {
      var merged = new HashMap<>(maps.get(2 * pair));
      maps.get(2 * pair + 1)
          .forEach((node, counter) -> merged.merge(node, counter, (a, b) -> a >= b ? a : b));
      out.add(merged);
    }
    return out;
  }
}
