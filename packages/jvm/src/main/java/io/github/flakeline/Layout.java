package io.github.flakeline;

import com.fasterxml.jackson.annotation.JsonValue;
import io.github.flakeline.internal.GlueKt;
import io.github.flakeline.internal.RawLayout;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How an ID's bits are divided. It is immutable. */
public final class Layout {
  private final RawLayout raw;

  private final List<Field> fields;

  // What the core has worked out for this layout, from which one ID is decoded with no native call.
  private final long epochMs;
  private final long tickMs;
  private final long lastId;
  private final int timeShift;
  private final Field sequence;
  private final Field[] otherFields;

  /**
   * A named run of bits in an ID.
   *
   * @param name its name
   * @param bits its width
   * @param shift how many bits lie below it
   */
  public record Field(String name, int bits, int shift) {
    /** Its value in an ID, for any field but {@code time}. */
    long read(long id) {
      return (id >>> shift) & ((1L << bits) - 1);
    }
  }

  private Layout(RawLayout raw) {
    this.raw = raw;
    fields =
        raw.getFields().stream()
            .map(field -> new Field(field.getName().intern(), field.getBits(), field.getShift()))
            .toList();
    epochMs = raw.getEpochMs();
    tickMs = raw.getTickMs();
    lastId = raw.getLastId();
    timeShift = fields.get(0).shift();
    sequence =
        fields.stream()
            .filter(field -> field.name().equals("sequence"))
            .findAny()
            .orElse(new Field("sequence", 0, 0));
    otherFields = fields.stream().skip(1).filter(field -> field != sequence).toArray(Field[]::new);
  }

  /**
   * Reads a preset's name, or text such as {@code
   * epoch=2025-01-01T00:00:00Z,tick=1ms,time:41,worker:10,sequence:12}.
   */
  public static Layout parse(String text) {
    return new Layout(Core.call(() -> GlueKt.parseLayout(Convert.text(text))));
  }

  /** The names of the presets. */
  public static List<String> presets() {
    return List.copyOf(Core.call(GlueKt::presets));
  }

  /** The time of tick 0, in Unix milliseconds. */
  public long epochMs() {
    return epochMs;
  }

  /** The length of one tick. */
  public long tickMs() {
    return tickMs;
  }

  /** Every field, from the most significant. The first is {@code time}. */
  public List<Field> fields() {
    return fields;
  }

  /** Splits an ID into its parts. */
  public Parts decode(long id) {
    if (Long.compareUnsigned(id, lastId) > 0) {
      refuse(id);
    }
    long unixMs = epochMs + (id >>> timeShift) * tickMs;
    return new Parts(id, unixMs, null, sequence.read(id), new FieldMap(otherFields, id));
  }

  /** Has the core throw its error for an ID that is outside this layout. */
  private void refuse(long id) {
    Core.call(
        () -> {
          GlueKt.checkId(toString(), id);
          return null;
        });
  }

  /** Splits an ID, given as decimal text, into its parts. */
  public Parts decode(String id) {
    return decode(Ids.parseId(id));
  }

  /** Decodes up to 10,000,000 IDs into columns, and fails at the first bad one. */
  public DecodedColumns decodeMany(long[] ids) {
    return decodeMany(ids, Rows.failOnBad());
  }

  /** Decodes up to 10,000,000 IDs into columns. */
  public DecodedColumns decodeMany(long[] ids, Rows rows) {
    Chunks chunks = rows.chunks(ids.length);
    long[] unixMs = new long[ids.length];
    int[] narrow = new int[(1 + otherFields.length) * ids.length];
    chunks.sendAll(
        (start, count, present, nullBad) ->
            Native.decodeMany(
                raw.getBytes(), ids, unixMs, narrow, ids.length, start, count, present, nullBad));
    var columns = new LinkedHashMap<String, LongColumn>();
    for (int index = 0; index < otherFields.length; index++) {
      columns.put(otherFields[index].name(), new LongColumn(chunks, narrow, 1 + index));
    }
    return new DecodedColumns(
        new LongColumn(chunks, unixMs), new LongColumn(chunks, narrow, 0), columns);
  }

  /**
   * A select list that decodes a database's column into {@code unix_ms}, {@code timestamp}, {@code
   * sequence} and each other field. The column's name is quoted. A float, or a value that is not an
   * ID of this layout, fails the query.
   */
  public String sql(String column, Dialect dialect) {
    return Core.call(() -> GlueKt.sql(toString(), Convert.text(column), dialect.toString()));
  }

  /**
   * Builds the ID of a time, floored to the tick.
   *
   * @param fields every field but {@code time} and {@code sequence}
   */
  public long compose(long unixMs, long sequence, Map<String, Long> fields) {
    return Core.call(() -> GlueKt.compose(toString(), unixMs, sequence, Convert.entries(fields)));
  }

  /** {@link #compose(long, long, Map)} for an instant. */
  public long compose(Instant time, long sequence, Map<String, Long> fields) {
    return compose(Convert.unixMs(time), sequence, fields);
  }

  /**
   * The IDs whose time is in {@code [start, end)}, if any. They stop at 2^63-1, to fit a BIGINT.
   */
  public Optional<Bounds> bounds(long startMs, long endMs) {
    return bounds(startMs, endMs, false);
  }

  /** {@link #bounds(long, long)} for instants. */
  public Optional<Bounds> bounds(Instant start, Instant end) {
    return bounds(Convert.unixMs(start), Convert.unixMs(end));
  }

  private Optional<Bounds> bounds(long startMs, long endMs, boolean unsigned) {
    return Optional.ofNullable(Core.call(() -> GlueKt.bounds(toString(), startMs, endMs, unsigned)))
        .map(ids -> new Bounds(ids.getFirst(), ids.getLast()));
  }

  /** The IDs whose time is in {@code [start, end)}, if any, up to 2^64-1. */
  public Optional<Bounds> boundsUnsigned(long startMs, long endMs) {
    return bounds(startMs, endMs, true);
  }

  /** {@link #boundsUnsigned(long, long)} for instants. */
  public Optional<Bounds> boundsUnsigned(Instant start, Instant end) {
    return boundsUnsigned(Convert.unixMs(start), Convert.unixMs(end));
  }

  /** How many slots and IDs the layout has, and how long it lasts. */
  public Capacity capacity() {
    return new Capacity(
        raw.getSlots(), raw.getIdsPerTick(), raw.getExpiresAtMs(), raw.getJsSafeUntilMs());
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Layout layout && toString().equals(layout.toString());
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  /** The canonical text, in which a preset is expanded. */
  @JsonValue
  @Override
  public String toString() {
    return raw.getText();
  }
}
