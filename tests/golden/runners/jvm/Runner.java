import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParser;
import io.github.flakeline.Column;
import io.github.flakeline.FlakelineException;
import io.github.flakeline.ManualClock;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** Answers golden cases with the public classes of the jar. */
final class Runner {
  private Runner() {}

  /** What a topic answers to another topic's operation. */
  static final Object UNKNOWN = new Object();

  private static final List<BiFunction<String, Json, Object>> TOPICS =
      List.of(
          IdCases::run,
          TimeCases::run,
          ClockCases::run,
          GenerateCases::run,
          ChainCases::run,
          OrderCases::run,
          ClaimCases::run);

  public static void main(String[] arguments) throws IOException {
    Gson gson = new GsonBuilder().serializeNulls().create();
    try (var in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        var out = new BufferedWriter(new OutputStreamWriter(System.out, UTF_8))) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        Json call = new Json(JsonParser.parseString(line));
        out.write(gson.toJson(outcome(() -> run(call.text("op"), call.get("args")))) + "\n");
      }
    }
  }

  private static Object run(String op, Json args) {
    for (var topic : TOPICS) {
      Object result = topic.apply(op, args);
      if (result != UNKNOWN) {
        return result;
      }
    }
    throw unknown(op);
  }

  static IllegalArgumentException unknown(String name) {
    return new IllegalArgumentException("unknown: " + name);
  }

  static Object outcome(Supplier<Object> call) {
    try {
      return object("result", call.get());
    } catch (FlakelineException e) {
      var error = fault(e);
      error.putAll(object("distance_ms", orNull(e.distanceMs()), "message", e.getMessage()));
      return object("error", error);
    }
  }

  static Map<String, Object> fault(FlakelineException e) {
    Integer row = e.row().isPresent() ? e.row().getAsInt() : null;
    return object("code", e.code().toString(), "position", orNull(e.position()), "row", row);
  }

  /** Runs a script's steps. Those that move the clock are handled here, the rest by {@code act}. */
  static Object script(Json args, ManualClock clock, BiFunction<String, Json, Object> act) {
    Function<Json, Object> run =
        step -> {
          switch (step.text("do")) {
            case "set" -> clock.set(step.number("unix_ms"));
            case "advance" ->
                clock.advance(
                    Duration.ofNanos(Math.round(step.get("ms").value().getAsDouble() * 1e6)));
            default -> {
              return act.apply(step.text("do"), step);
            }
          }
          return null;
        };
    return args.get("steps").list(step -> outcome(() -> run.apply(step)));
  }

  /** From names and values in turn. Unlike {@code Map.of}, it takes null. */
  static Map<String, Object> object(Object... pairs) {
    var map = new LinkedHashMap<String, Object>();
    for (int index = 0; index < pairs.length; index += 2) {
      map.put((String) pairs[index], pairs[index + 1]);
    }
    return map;
  }

  static Long orNull(OptionalLong value) {
    return value.isPresent() ? value.getAsLong() : null;
  }

  static Object column(Column<?> column) {
    return Map.of("values", column, "errors", column.errors().stream().map(Runner::fault).toList());
  }
}
