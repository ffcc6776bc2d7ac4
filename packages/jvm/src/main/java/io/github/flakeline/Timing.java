package io.github.flakeline;

import java.util.List;

/**
 * What a message's headers say, and what is wrong with them.
 *
 * @param figures the values that are present and valid
 * @param anomalies what is wrong
 */
public record Timing(Figures figures, List<Anomaly> anomalies) {
  /** Copies the list. */
  public Timing {
    anomalies = List.copyOf(anomalies);
  }

  /** Reads and checks a message's timing headers. It needs no clock. Null means no headers. */
  public static Timing readHeaders(List<Header> headers) {
    return readHeaders(headers, new ChainOptions());
  }

  /** {@link #readHeaders(List)}, with other thresholds. */
  public static Timing readHeaders(List<Header> headers, ChainOptions options) {
    try (var buffer = SharedBuffer.take()) {
      Header.putAll(buffer, Header.array(headers));
      options.putInto(buffer);
      buffer.call(Native::readHeaders);
      return new Timing(Figures.read(buffer), buffer.getList(Anomaly::new));
    }
  }
}
