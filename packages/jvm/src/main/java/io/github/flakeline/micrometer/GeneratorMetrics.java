package io.github.flakeline.micrometer;

import io.github.flakeline.ErrorCode;
import io.github.flakeline.IdGenerator;
import io.github.flakeline.SegmentGenerator;
import io.github.flakeline.Stats;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/**
 * A generator's {@link Stats} as meters, such as {@code flakeline.issued}. An absent one is NaN.
 */
public final class GeneratorMetrics implements MeterBinder {
  // generated: metrics
  private static final Set<String> GAUGES =
      Set.of("max_rollback_ms", "sequence_peak", "slot", "headroom_ms");

  // end of generated

  /** A meter must exist before its first count, so each code of a clock, lease or store has one. */
  private static final Set<ErrorCode> FAILURES =
      EnumSet.range(ErrorCode.GENERATOR_CLOSED, ErrorCode.STORE_STATE_LOST);

  private final Tags tags;
  private final Supplier<Stats> stats;

  /** The name is each meter's {@code generator} tag. */
  public GeneratorMetrics(String name, IdGenerator generator) {
    this(name, generator::stats);
  }

  /** The name is each meter's {@code generator} tag. */
  public GeneratorMetrics(String name, SegmentGenerator generator) {
    this(name, generator::stats);
  }

  private GeneratorMetrics(String name, Supplier<Stats> stats) {
    this.tags = Tags.of("generator", name);
    this.stats = stats;
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    for (String stat : stats.get().toMap().keySet()) {
      if (!stat.equals("failures") && !stat.equals("last_error")) {
        add(registry, stat, tags, now -> now.toMap().get(stat) instanceof Long n ? n : Double.NaN);
      }
    }
    for (ErrorCode code : FAILURES) {
      Tags coded = tags.and("code", code.toString());
      add(registry, "failures", coded, now -> now.failures().getOrDefault(code, 0L));
    }
  }

  private void add(MeterRegistry registry, String stat, Tags tags, ToDoubleFunction<Stats> pick) {
    String name = "flakeline." + stat.replace('_', '.');
    String help = "The generator's " + stat + " statistic.";
    // A meter holds its object weakly and its function strongly, so the function must capture this.
    ToDoubleFunction<GeneratorMetrics> read = unused -> pick.applyAsDouble(stats.get());
    if (GAUGES.contains(stat)) {
      Gauge.builder(name, this, read).description(help).tags(tags).register(registry);
    } else {
      FunctionCounter.builder(name, this, read).description(help).tags(tags).register(registry);
    }
  }
}
