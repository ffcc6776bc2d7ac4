package io.github.flakeline;

import java.util.List;
import java.util.function.BiConsumer;

/**
 * What to put on an outgoing message.
 *
 * @param headers the other incoming headers, in order and byte for byte, then the sender's own,
 *     then the timing headers
 * @param figures the values that were written
 * @param anomalies what was wrong on arrival, then what is wrong now
 */
public record Sent(List<Header> headers, Figures figures, List<Anomaly> anomalies) {
  /** Copies the lists. */
  public Sent {
    headers = List.copyOf(headers);
    anomalies = List.copyOf(anomalies);
  }

  /** Hands each header to a client. For Kafka's own, pass {@code record.headers()::add}. */
  public void forEachHeader(BiConsumer<? super String, ? super byte[]> add) {
    headers.forEach(header -> add.accept(header.name(), header.value()));
  }
}
