import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.flakeline.Anomaly;
import io.github.flakeline.ChainOptions;
import io.github.flakeline.Figures;
import io.github.flakeline.Header;
import io.github.flakeline.ManualClock;
import io.github.flakeline.Sent;
import io.github.flakeline.Stage;
import io.github.flakeline.Timing;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Timing headers. */
final class ChainCases {
  private ChainCases() {}

  static Object run(String op, Json a) {
    return switch (op) {
      case "read_headers" -> {
        Timing timing = Timing.readHeaders(headers(a.get("headers")), options(a.get("options")));
        yield describe(timing.figures(), timing.anomalies());
      }
      case "stage" -> stage(a);
      default -> Runner.UNKNOWN;
    };
  }

  private static List<Header> headers(Json json) {
    return json.list(pair -> new Header(pair.at(0).text(), pair.at(1).bytes()));
  }

  private static ChainOptions options(Json json) {
    var options = new ChainOptions().mark(json.flag("mark"));
    if (json.has("max_value_ms")) {
      options.maxValueMs(json.number("max_value_ms"));
    }
    if (json.has("tolerance_ms")) {
      options.toleranceMs(json.number("tolerance_ms"));
    }
    return options;
  }

  private static Object stage(Json a) {
    var clock = new ManualClock(a.number("unix_ms"));
    ChainOptions options = options(a.get("options")).clock(clock);
    Stage stage =
        switch (a.text("kind")) {
          case "origin" -> Stage.origin(options);
          case "begin" -> Stage.begin(headers(a.get("headers")), options);
          case "join" -> Stage.join(a.get("parents").list(ChainCases::headers), options);
          default -> throw Runner.unknown(a.text("kind"));
        };
    return Runner.script(
        a,
        clock,
        (action, step) ->
            switch (action) {
              case "anomalies" -> describe(stage.anomalies());
              case "send" ->
                  describe(
                      step.has("headers")
                          ? stage.send(headers(step.get("headers")))
                          : stage.send());
              default -> throw Runner.unknown(action);
            });
  }

  private static String latin1(byte[] bytes) {
    return bytes == null ? null : new String(bytes, ISO_8859_1);
  }

  private static Object describe(Sent sent) {
    var headers = new ArrayList<List<String>>();
    sent.forEachHeader((name, value) -> headers.add(Arrays.asList(name, latin1(value))));
    Map<String, Object> result = describe(sent.figures(), sent.anomalies());
    result.put("headers", headers);
    return result;
  }

  private static Map<String, Object> describe(Figures f, List<Anomaly> anomalies) {
    var figures =
        Runner.object(
            "origin_created_at", f.originCreatedAt().map(Instant::toEpochMilli).orElse(null),
            "created_at", f.createdAt().map(Instant::toEpochMilli).orElse(null),
            "stage_duration_ms", Runner.orNull(f.stageDurationMs()),
            "processing_ms", Runner.orNull(f.processingMs()),
            "wait_ms", Runner.orNull(f.waitMs()),
            "total_ms", Runner.orNull(f.totalMs()));
    return Runner.object("figures", figures, "anomalies", describe(anomalies));
  }

  private static Object describe(List<Anomaly> anomalies) {
    return anomalies.stream().map(ChainCases::describe).toList();
  }

  private static Object describe(Anomaly anomaly) {
    return Runner.object(
        "code", anomaly.code().toString(),
        "header", anomaly.header().orElse(null),
        "raw", latin1(anomaly.raw().orElse(null)),
        "value_ms", Runner.orNull(anomaly.valueMs()),
        "message", anomaly.message());
  }
}
