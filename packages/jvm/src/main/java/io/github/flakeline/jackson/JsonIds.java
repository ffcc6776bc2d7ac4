package io.github.flakeline.jackson;

import io.github.flakeline.Ids;

/** The rules that the modules for both versions of Jackson share. */
final class JsonIds {
  private JsonIds() {}

  /** Reads the Java form of a JSON value. */
  static long read(Object value) {
    if (value instanceof String text) {
      return Ids.parseId(text);
    }
    throw new IllegalArgumentException("An ID must be a string, since a number may be rounded");
  }

  /** Whether a property is one ID, or else holds IDs. Jackson would leave a long[] as numbers. */
  static boolean isSingle(String property, Class<?> type, Class<?> content) {
    if (type != long.class && type != Long.class && content != Long.class) {
      throw new IllegalArgumentException(
          "@JsonId needs a long, a Long or a collection of Long, and %s is a %s"
              .formatted(property, type.getTypeName()));
    }
    return content == null;
  }
}
