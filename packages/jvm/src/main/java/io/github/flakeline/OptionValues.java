package io.github.flakeline;

import io.github.flakeline.internal.RawOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The options that have been set, by the names that they have in every language. */
final class OptionValues {
  private final Map<String, RawOption> byName = new LinkedHashMap<>();

  void set(String name, long number) {
    byName.put(name, new RawOption(name, null, number));
  }

  void set(String name, String text) {
    byName.put(name, new RawOption(name, Convert.text(text), 0));
  }

  void set(String name, Enum<?> constant) {
    set(name, constant.toString());
  }

  List<RawOption> raw() {
    return List.copyOf(byName.values());
  }
}
