package io.github.flakeline;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** A decoded ID's fields, each read when it is asked for. */
final class FieldMap extends AbstractMap<String, Long> {
  private final Layout.Field[] fields;
  private final long id;

  FieldMap(Layout.Field[] fields, long id) {
    this.fields = fields;
    this.id = id;
  }

  @Override
  public Long get(Object name) {
    for (Layout.Field field : fields) {
      if (field.name().equals(name)) {
        return field.read(id);
      }
    }
    return null;
  }

  @Override
  public boolean containsKey(Object name) {
    return get(name) != null;
  }

  @Override
  public int size() {
    return fields.length;
  }

  @Override
  public Set<Entry<String, Long>> entrySet() {
    var entries = new LinkedHashSet<Entry<String, Long>>();
    for (Layout.Field field : fields) {
      entries.add(Map.entry(field.name(), field.read(id)));
    }
    return Collections.unmodifiableSet(entries);
  }
}
