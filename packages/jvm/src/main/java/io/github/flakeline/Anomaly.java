package io.github.flakeline;

import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;

/** Something wrong with a message's timing. It is immutable. */
public final class Anomaly {
  private static final AnomalyCode[] CODES = AnomalyCode.values();

  private final AnomalyCode code;
  private final String header;
  private final byte[] raw;
  private final OptionalLong valueMs;
  private final String message;

  Anomaly(SharedBuffer results) {
    code = CODES[results.getInt()];
    header = results.getText();
    raw = results.getBytes();
    valueMs = results.getOptional();
    message = results.getText();
  }

  /** Its kind. */
  public AnomalyCode code() {
    return code;
  }

  /** The header that it is about, if one. */
  public Optional<String> header() {
    return Optional.ofNullable(header);
  }

  /** A copy of that header's value as it arrived, if the anomaly is about that. */
  public Optional<byte[]> raw() {
    return Optional.ofNullable(raw).map(byte[]::clone);
  }

  /** The negative value before clamping, the large value, or the total less processing and wait. */
  public OptionalLong valueMs() {
    return valueMs;
  }

  /** A sentence that is the same in every language. */
  public String message() {
    return message;
  }

  /** The message names the kind, the header and the value. */
  @Override
  public boolean equals(Object other) {
    return other instanceof Anomaly that
        && message().equals(that.message())
        && Arrays.equals(raw, that.raw);
  }

  @Override
  public int hashCode() {
    return Objects.hash(message(), Arrays.hashCode(raw));
  }

  @Override
  public String toString() {
    return code() + ": " + message();
  }
}
