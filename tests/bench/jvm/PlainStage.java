import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.ArrayList;
import java.util.List;

/**
 * A stage's checks and arithmetic, with {@code java.time}. It does less only where that favours it:
 * it builds no figures, has no options, reads names in lower case only, and does not tell one kind
 * of bad value from another.
 */
final class PlainStage {
  static final List<String> NAMES =
      List.of(
          "origin-created-at",
          "created-at",
          "stage-duration-ms",
          "chain-processing-ms",
          "chain-wait-ms",
          "chain-total-ms");

  private static final DateTimeFormatter CANONICAL =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter();
  private static final long UNKNOWN = Long.MIN_VALUE;
  private static final long MAX_VALUE_MS = 7 * 86_400_000;
  private static final long TOLERANCE_MS = 5;

  /** A header as a Kafka client has it. */
  record Pair(String name, byte[] value) {}

  record Outgoing(List<Pair> headers, List<String> anomalies) {}

  private final List<Pair> others = new ArrayList<>();
  private final List<String> anomalies = new ArrayList<>();
  private final byte[][] found = new byte[NAMES.size()][];
  private final long beganNs;
  private final long origin;
  private final long processing;
  private final long wait;

  PlainStage(List<Pair> headers, long nowMs, long nowNs) {
    beganNs = nowNs;
    for (Pair header : headers) {
      int index = NAMES.indexOf(header.name());
      if (index < 0) {
        others.add(header);
        continue;
      } else if (found[index] != null) {
        anomalies.add("header_repeated");
      }
      found[index] = header.value();
    }
    origin = instant(found[0]);
    long hop = span(instant(found[1]), nowMs, anomalies);
    duration(found[2]);
    processing = duration(found[3]);
    long waited = duration(found[4]);
    long total = duration(found[5]);
    long expected = sum(processing, waited);
    if (expected != UNKNOWN && total != UNKNOWN && Math.abs(total - expected) > TOLERANCE_MS) {
      anomalies.add("total_mismatch");
    }
    wait = sum(waited, hop);
  }

  Outgoing send(long nowMs, long nowNs) {
    var headers = new ArrayList<Pair>(others.size() + NAMES.size());
    headers.addAll(others);
    var reported = new ArrayList<>(anomalies);
    if (found[0] != null) {
      headers.add(new Pair(NAMES.get(0), found[0]));
    }
    headers.add(new Pair(NAMES.get(1), timestamp(nowMs)));
    long stage = (nowNs - beganNs + 500_000) / 1_000_000;
    long[] durations = {stage, sum(processing, stage), wait, span(origin, nowMs, reported)};
    for (int index = 0; index < durations.length; index++) {
      if (durations[index] > MAX_VALUE_MS) {
        reported.add("value_too_large");
      }
      if (durations[index] != UNKNOWN) {
        headers.add(new Pair(NAMES.get(2 + index), digits(durations[index])));
      }
    }
    return new Outgoing(headers, reported);
  }

  static byte[] timestamp(long unixMs) {
    return CANONICAL.format(Instant.ofEpochMilli(unixMs)).getBytes(ISO_8859_1);
  }

  static byte[] digits(long ms) {
    return Long.toString(ms).getBytes(ISO_8859_1);
  }

  private long instant(byte[] raw) {
    try {
      return raw == null || raw.length != 24
          ? invalid()
          : Instant.parse(new String(raw, ISO_8859_1)).toEpochMilli();
    } catch (DateTimeException e) {
      return invalid();
    }
  }

  private long duration(byte[] raw) {
    if (raw == null || raw.length == 0 || raw.length > 16 || (raw[0] == '0' && raw.length > 1)) {
      return invalid();
    }
    long ms = 0;
    for (byte digit : raw) {
      if (digit < '0' || digit > '9') {
        return invalid();
      }
      ms = ms * 10 + digit - '0';
    }
    if (ms > MAX_VALUE_MS) {
      anomalies.add("value_too_large");
    }
    return ms;
  }

  private long invalid() {
    anomalies.add("header_invalid");
    return UNKNOWN;
  }

  private static long sum(long a, long b) {
    return a == UNKNOWN || b == UNKNOWN ? UNKNOWN : a + b;
  }

  private static long span(long start, long end, List<String> anomalies) {
    if (start > end) {
      anomalies.add("value_negative");
    }
    return start == UNKNOWN ? UNKNOWN : Math.max(end - start, 0);
  }
}
