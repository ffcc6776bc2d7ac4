package io.github.flakeline;

import io.github.flakeline.internal.Edges;
import io.github.flakeline.internal.GlueKt;
import io.github.flakeline.internal.RawLifecycle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;

/** States, and which may directly follow which. It has no cycles, and is immutable. */
public final class Lifecycle {
  private final RawLifecycle raw;

  private Lifecycle(RawLifecycle raw) {
    this.raw = raw;
  }

  /**
   * From each state and its direct successors. A final state needs no entry. At most 256 states.
   */
  public static Lifecycle of(Map<String, ? extends Collection<String>> edges) {
    var all = new ArrayList<Edges>();
    edges.forEach(
        (state, next) ->
            all.add(new Edges(Convert.text(state), next.stream().map(Convert::text).toList())));
    return new Lifecycle(Core.call(() -> GlueKt.lifecycleNew(all)));
  }

  /**
   * Judges an event.
   *
   * @param current the last state applied, or null before any, which precedes the roots
   */
  public Verdict check(String current, String incoming) {
    try (var buffer = SharedBuffer.take()) {
      buffer.putBytes(raw.getTable()).putNullableText(current).putText(incoming);
      return Order.verdict(buffer.call(Native::lifecycleCheck));
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Lifecycle that && Arrays.equals(raw.getTable(), that.raw.getTable());
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(raw.getTable());
  }

  @Override
  public String toString() {
    return "Lifecycle" + raw.getStates();
  }
}
