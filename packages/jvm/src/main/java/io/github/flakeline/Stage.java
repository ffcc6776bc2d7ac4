package io.github.flakeline;

import io.github.flakeline.internal.Beginning;
import io.github.flakeline.internal.GlueKt;
import io.github.flakeline.internal.RawHeader;
import io.github.flakeline.internal.RawSent;
import io.github.flakeline.internal.RawTiming;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The handling of one message, from its arrival to each message that it causes. It is immutable.
 * Bad headers never fail a call: see {@link #anomalies}. A null list of headers is an empty one.
 */
public final class Stage {
  private final ManualClock clock;
  private final long beganNs;
  private final Beginning beginning;
  private final List<Anomaly> anomalies;

  /** The origin of a chain has null for its headers. */
  private Stage(List<RawHeader> headers, ChainOptions options) {
    clock = options.clock;
    beganNs = ManualClock.monotonicNs(clock);
    beginning = new Beginning(headers, options.raw(), ManualClock.wallMs(clock));
    anomalies = Anomaly.listOf(Core.call(() -> GlueKt.stageBegin(beginning)));
  }

  /** Begins a chain. */
  public static Stage origin() {
    return origin(new ChainOptions());
  }

  /** {@link #origin()}, with options. */
  public static Stage origin(ChainOptions options) {
    return new Stage(null, options);
  }

  /** Begins to handle a message. */
  public static Stage begin(List<Header> headers) {
    return begin(headers, new ChainOptions());
  }

  /** {@link #begin(List)}, with options. */
  public static Stage begin(List<Header> headers, ChainOptions options) {
    return new Stage(Header.raw(headers), options);
  }

  /**
   * Begins to handle several messages together. Everything is inherited from the one with the
   * oldest valid origin. It fails only if there is no message.
   */
  public static Stage join(List<? extends List<Header>> parents) {
    return join(parents, new ChainOptions());
  }

  /** {@link #join(List)}, with options. */
  public static Stage join(List<? extends List<Header>> parents, ChainOptions options) {
    List<List<RawHeader>> raw = parents.stream().map(Header::raw).toList();
    return new Stage(raw.get(Core.call(() -> GlueKt.eldestParent(raw))), options);
  }

  /** What was wrong on arrival. */
  public List<Anomaly> anomalies() {
    return anomalies;
  }

  /** The headers for a message sent now. It may be called again, and changes nothing. */
  public Sent send() {
    return send(null);
  }

  /**
   * {@link #send()}, for a message with headers of its own. They replace incoming ones of the same
   * name, in any letter case, but not the timing headers.
   */
  public Sent send(List<Header> ownHeaders) {
    long elapsedNs = ManualClock.monotonicNs(clock) - beganNs;
    long nowMs = ManualClock.wallMs(clock);
    List<RawHeader> incoming = Objects.requireNonNullElse(beginning.getHeaders(), List.of());
    List<RawHeader> own = Header.raw(ownHeaders);
    List<String> ownNames = own.stream().map(RawHeader::getName).toList();
    RawSent sent = Core.call(() -> GlueKt.stageSend(beginning, ownNames, nowMs, elapsedNs));
    var headers = new ArrayList<Header>();
    for (int index : sent.getOthers()) {
      int ownIndex = index - incoming.size();
      headers.add(new Header(ownIndex < 0 ? incoming.get(index) : own.get(ownIndex)));
    }
    sent.getAdded().forEach(header -> headers.add(new Header(header)));
    RawTiming timing = sent.getTiming();
    return new Sent(headers, Figures.of(timing), Anomaly.listOf(timing.getAnomalies()));
  }
}
