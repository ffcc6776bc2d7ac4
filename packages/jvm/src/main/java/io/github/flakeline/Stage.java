package io.github.flakeline;

import java.util.List;

/**
 * The handling of one message, from its arrival to each message that it causes. It is immutable.
 * Bad headers never fail a call: see {@link #anomalies}. A null list of headers is an empty one.
 */
public final class Stage {
  private final ManualClock clock;
  private final Header[] incoming;

  /** The stage as the library keeps it. */
  private final byte[] state;

  private final List<Anomaly> anomalies;

  private Stage(boolean isOrigin, Header[] incoming, ChainOptions options) {
    this.incoming = incoming;
    clock = options.clock;
    try (var buffer = SharedBuffer.take()) {
      Header.putAll(buffer.putFlag(isOrigin), incoming);
      options.putInto(buffer);
      putTime(buffer);
      state = buffer.call(Native::stageBegin).getBytes();
      anomalies = buffer.getList(Anomaly::new);
    }
  }

  /** Without a manual clock the library reads the system's, which counts time spent suspended. */
  private void putTime(SharedBuffer buffer) {
    buffer.putFlag(clock != null);
    if (clock != null) {
      buffer.putNumber(clock.raw.monotonicNs()).putNumber(clock.unixMs());
    }
  }

  /** Begins a chain. */
  public static Stage origin() {
    return origin(new ChainOptions());
  }

  /** {@link #origin()}, with options. */
  public static Stage origin(ChainOptions options) {
    return new Stage(true, new Header[0], options);
  }

  /** Begins to handle a message. */
  public static Stage begin(List<Header> headers) {
    return begin(headers, new ChainOptions());
  }

  /** {@link #begin(List)}, with options. */
  public static Stage begin(List<Header> headers, ChainOptions options) {
    return new Stage(false, Header.array(headers), options);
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
    List<Header[]> all = parents.stream().map(Header::array).toList();
    int eldest;
    try (var buffer = SharedBuffer.take()) {
      buffer.putNumber(all.size());
      all.forEach(headers -> Header.putAll(buffer, headers));
      eldest = buffer.call(Native::eldestParent).getInt();
    }
    return new Stage(false, all.get(eldest), options);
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
    Header[] own = Header.array(ownHeaders);
    try (var buffer = SharedBuffer.take()) {
      buffer.putBytes(state).putNumber(own.length);
      for (Header header : own) {
        buffer.putText(header.name());
      }
      putTime(buffer);
      buffer.call(Native::stageSend);
      int others = buffer.getInt();
      var headers = new Header[others + buffer.getInt()];
      for (int place = 0; place < others; place++) {
        int index = buffer.getInt();
        headers[place] = index < incoming.length ? incoming[index] : own[index - incoming.length];
      }
      for (int place = others; place < headers.length; place++) {
        headers[place] = new Header(buffer);
      }
      return new Sent(List.of(headers), Figures.read(buffer), buffer.getList(Anomaly::new));
    }
  }
}
