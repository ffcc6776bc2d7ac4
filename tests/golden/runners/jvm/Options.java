import io.github.flakeline.IdOptions;
import io.github.flakeline.OnRollback;
import io.github.flakeline.SegmentOptions;
import java.lang.reflect.Method;
import java.util.Arrays;

/**
 * Options by their snake_case names, each through its public setter. The fleet worker uses it too.
 */
final class Options {
  private Options() {}

  static <T> T set(T options, Json json) {
    json.map(value -> value).forEach((name, value) -> set(options, name, value));
    return options;
  }

  private static void set(Object options, String name, Json value) {
    switch (name) {
      case "slots" -> ((IdOptions) options).slots(value.at(0).number(), value.at(1).number());
      case "fields" -> value.map(Json::number).forEach(((IdOptions) options)::field);
      case "on_rollback" -> ((IdOptions) options).onRollback(OnRollback.parse(value.text()));
      case "start" -> ((SegmentOptions) options).start(Long.parseUnsignedLong(value.text()));
      default -> callSetter(options, name, value);
    }
  }

  private static void callSetter(Object options, String name, Json value) {
    Method setter =
        Arrays.stream(options.getClass().getMethods())
            .filter(method -> method.getName().equalsIgnoreCase(name.replace("_", "")))
            .findAny()
            .orElseThrow(() -> Runner.unknown(name));
    try {
      setter.invoke(
          options,
          setter.getParameterTypes()[0] == long.class ? (Object) value.number() : value.text());
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }
}
