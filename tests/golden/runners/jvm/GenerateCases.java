import io.github.flakeline.IdGenerator;
import io.github.flakeline.IdOptions;
import io.github.flakeline.Layout;
import io.github.flakeline.ManualClock;
import io.github.flakeline.SegmentGenerator;
import io.github.flakeline.SegmentOptions;
import io.github.flakeline.SlotStatus;
import io.github.flakeline.Stats;
import io.github.flakeline.Timestamps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One script of generators. */
final class GenerateCases {
  private final Map<String, IdGenerator> ids = new HashMap<>();
  private final Map<String, SegmentGenerator> segments = new HashMap<>();
  private final ManualClock clock;

  private GenerateCases(ManualClock clock) {
    this.clock = clock;
  }

  static Object run(String op, Json a) {
    if (!op.equals("generate")) {
      return Runner.UNKNOWN;
    }
    var script = new GenerateCases(new ManualClock(a.number("unix_ms")));
    Object outcomes = Runner.script(a, script.clock, script::act);
    script.ids.values().forEach(IdGenerator::close);
    script.segments.values().forEach(SegmentGenerator::close);
    return outcomes;
  }

  private Object act(String action, Json step) {
    String on = step.text("on");
    IdGenerator generator = ids.get(on);
    SegmentGenerator numbers = segments.get(on);
    return switch (action) {
      case "open" -> {
        Layout layout = Layout.parse(step.text("layout"));
        ids.put(
            on,
            IdGenerator.open(
                layout, Options.set(new IdOptions(), step.get("options")).clock(clock)));
        yield null;
      }
      case "open_segments" -> {
        segments.put(
            on,
            SegmentGenerator.open(
                step.text("name"), Options.set(new SegmentOptions(), step.get("options"))));
        yield null;
      }
      case "list_slots" ->
          IdGenerator.listSlots(
                  Layout.parse(step.text("layout")),
                  Options.set(new IdOptions(), step.get("options")).clock(clock))
              .stream()
              .map(GenerateCases::describe)
              .toList();
      case "next" -> Long.toString(generator != null ? generator.next() : numbers.next());
      case "next_text" -> generator.nextText();
      case "take" ->
          describe(generator != null ? generator.take(step.count()) : numbers.take(step.count()));
      case "stats" -> describe(generator != null ? generator.stats() : numbers.stats());
      case "close" -> {
        Runnable close = generator != null ? generator::close : numbers::close;
        close.run();
        yield null;
      }
      default -> throw Runner.unknown(action);
    };
  }

  private static Object describe(long[] values) {
    int length = values.length;
    return length == 0
        ? List.of(0)
        : List.of(length, Long.toString(values[0]), Long.toString(values[length - 1]));
  }

  private static Object describe(Stats stats) {
    var all = Runner.object("slot", Runner.orNull(stats.slot()), "failures", stats.failures());
    all.put("last_error", stats.lastError().map(Object::toString).orElse(null));
    all.put("headroom_ms", Runner.orNull(stats.headroomMs()));
    all.putAll(
        Map.of(
            "issued", stats.issued(),
            "rollbacks", stats.rollbacks(),
            "max_rollback_ms", stats.maxRollbackMs(),
            "sequence_peak", stats.sequencePeak(),
            "sequence_exhaustions", stats.sequenceExhaustions(),
            "lease_renewals", stats.leaseRenewals(),
            "lease_conflicts", stats.leaseConflicts(),
            "lease_losses", stats.leaseLosses(),
            "renewal_failures", stats.renewalFailures()));
    return all;
  }

  private static Object describe(SlotStatus status) {
    return Runner.object(
        "slot",
        status.slot(),
        "clock_sequence",
        status.clockSequence(),
        "held",
        status.holder().isPresent(),
        "ceiling",
        status.ceiling().map(Timestamps::formatTimestamp).orElse(null));
  }
}
