package io.github.flakeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flakeline.internal.RawHeader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** A message header: a name, and bytes or null. It is immutable. */
public final class Header {
  private final RawHeader raw;

  /** Copies the value, which may be null. */
  public Header(String name, byte[] value) {
    this(new RawHeader(Convert.text(name), value == null ? null : value.clone()));
  }

  Header(RawHeader raw) {
    this.raw = raw;
  }

  /**
   * Copies a client's headers, in order. Null means none. For Kafka's own client, pass {@code
   * record.headers(), h -> h.key(), h -> h.value()}.
   */
  public static <T> List<Header> listOf(
      Iterable<? extends T> headers,
      Function<? super T, String> name,
      Function<? super T, byte[]> value) {
    var copies = new ArrayList<Header>();
    if (headers != null) {
      headers.forEach(header -> copies.add(new Header(name.apply(header), value.apply(header))));
    }
    return Collections.unmodifiableList(copies);
  }

  static List<RawHeader> raw(List<Header> headers) {
    return headers == null ? List.of() : headers.stream().map(header -> header.raw).toList();
  }

  /** The name. */
  public String name() {
    return raw.getName();
  }

  /** A copy of the value, or null. */
  public byte[] value() {
    return raw.getValue() == null ? null : raw.getValue().clone();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Header header
        && name().equals(header.name())
        && Arrays.equals(raw.getValue(), header.raw.getValue());
  }

  @Override
  public int hashCode() {
    return Objects.hash(name(), Arrays.hashCode(raw.getValue()));
  }

  /** For people: the value is shown as UTF-8. */
  @Override
  public String toString() {
    return name() + "=" + (raw.getValue() == null ? null : new String(raw.getValue(), UTF_8));
  }
}
