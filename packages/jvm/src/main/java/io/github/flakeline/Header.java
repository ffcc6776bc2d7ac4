package io.github.flakeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** A message header: a name, and bytes or null. It is immutable. */
public final class Header {
  private final String name;
  private final byte[] value;

  /** Copies the value, which may be null. */
  public Header(String name, byte[] value) {
    this.name = Convert.text(name);
    this.value = value == null ? null : value.clone();
  }

  /** One that a stage has written. */
  Header(SharedBuffer results) {
    name = results.getAscii();
    value = results.getBytes();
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

  /** A copy that the caller cannot change. Null means none. */
  static Header[] array(List<Header> headers) {
    return headers == null ? new Header[0] : headers.toArray(new Header[0]);
  }

  static void putAll(SharedBuffer buffer, Header[] headers) {
    buffer.putNumber(headers.length);
    for (Header header : headers) {
      buffer.putText(header.name).putNullableBytes(header.value);
    }
  }

  /** The name. */
  public String name() {
    return name;
  }

  /** A copy of the value, or null. */
  public byte[] value() {
    return value == null ? null : value.clone();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Header header
        && name().equals(header.name())
        && Arrays.equals(value, header.value);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name(), Arrays.hashCode(value));
  }

  /** For people: the value is shown as UTF-8. */
  @Override
  public String toString() {
    return name() + "=" + (value == null ? null : new String(value, UTF_8));
  }
}
