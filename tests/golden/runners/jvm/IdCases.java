import io.github.flakeline.Capacity;
import io.github.flakeline.DecodedColumns;
import io.github.flakeline.Dialect;
import io.github.flakeline.Encoding;
import io.github.flakeline.Ids;
import io.github.flakeline.Layout;
import io.github.flakeline.PublicIds;
import java.util.List;
import java.util.Map;

/** Layouts and IDs. */
final class IdCases {
  private IdCases() {}

  static Object run(String op, Json a) {
    return switch (op) {
      case "layout" -> describe(layout(a));
      case "layout_fields" -> fields(layout(a));
      case "presets" -> Layout.presets();
      case "public_encode" -> publicIds(a).encode(id(a));
      case "public_decode" -> Ids.formatId(publicIds(a).decode(a.text("text")));
      case "decode" -> layout(a).decode(id(a)).toMap();
      case "compose" ->
          Ids.formatId(
              layout(a)
                  .compose(
                      a.number("unix_ms"),
                      a.number("sequence"),
                      a.get("fields").map(Json::number)));
      case "bounds" -> bounds(layout(a), a.number("start"), a.number("end"), a.flag("unsigned"));
      case "guess" ->
          Ids.guessLayouts(id(a), a.number("now")).stream()
              .map(guess -> List.of(guess.preset(), guess.parts().timestamp()))
              .toList();
      case "format_id" -> Ids.formatId(id(a), Encoding.parse(a.text("encoding")));
      case "parse_id" ->
          Ids.formatId(Ids.parseId(a.text("text"), Encoding.parse(a.text("encoding"))));
      case "shard" -> Ids.shard(id(a), a.count());
      case "shard_many" ->
          Runner.column(Ids.shard(a.get("ids").column(Json::unsigned), a.count(), a.rows("ids")));
      case "sql" -> layout(a).sql(a.text("column"), Dialect.parse(a.text("dialect")));
      case "decode_many" ->
          describe(layout(a).decodeMany(a.get("ids").column(Json::unsigned), a.rows("ids")));
      default -> Runner.UNKNOWN;
    };
  }

  private static Layout layout(Json a) {
    return Layout.parse(a.text("layout"));
  }

  private static PublicIds publicIds(Json a) {
    return PublicIds.of(a.text("prefix"), a.get("keys").list(Json::text).toArray(String[]::new));
  }

  private static Object fields(Layout layout) {
    return Map.of(
        "epoch_ms",
        layout.epochMs(),
        "tick_ms",
        layout.tickMs(),
        "fields",
        layout.fields().stream()
            .map(field -> List.of(field.name(), field.bits(), field.shift()))
            .toList());
  }

  private static long id(Json a) {
    return a.get("id").has("int") ? a.get("id").unsigned() : Ids.parseId(a.text("id"));
  }

  private static Object bounds(Layout layout, long start, long end, boolean unsigned) {
    return (unsigned ? layout.boundsUnsigned(start, end) : layout.bounds(start, end))
        .map(ids -> List.of(Ids.formatId(ids.first()), Ids.formatId(ids.last())))
        .orElse(null);
  }

  private static Object describe(Layout layout) {
    Capacity capacity = layout.capacity();
    return Map.of(
        "text", layout.toString(),
        "slots", Long.toUnsignedString(capacity.slots()),
        "ids_per_tick", capacity.idsPerTick(),
        "expires_at_ms", capacity.expiresAtMs(),
        "js_safe_until_ms", capacity.jsSafeUntilMs());
  }

  private static Object describe(DecodedColumns columns) {
    return Map.of(
        "unix_ms", columns.unixMs(),
        "sequence", columns.sequence(),
        "fields", columns.fields(),
        "errors", columns.errors().stream().map(Runner::fault).toList());
  }
}
