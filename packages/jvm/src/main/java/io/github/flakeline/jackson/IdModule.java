package io.github.flakeline.jackson;

import tools.jackson.databind.JavaType;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.AnnotatedMethod;
import tools.jackson.databind.introspect.NopAnnotationIntrospector;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.util.StdConverter;

/** Reads and writes {@link JsonId} properties in Jackson 3. Spring Boot 4 finds it by itself. */
public final class IdModule extends SimpleModule {
  private static final long serialVersionUID = 1;

  @Override
  public void setupModule(SetupContext context) {
    context.insertAnnotationIntrospector(new Introspector());
  }

  private static final class ToText extends StdConverter<Long, String> {
    @Override
    public String convert(Long id) {
      return Long.toUnsignedString(id);
    }
  }

  private static final class ToId extends StdConverter<Object, Long> {
    @Override
    public Long convert(Object value) {
      return JsonIds.read(value);
    }
  }

  private static final class Introspector extends NopAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    private static boolean marks(Annotated member, boolean single) {
      if (!member.hasAnnotation(JsonId.class)) {
        return false;
      }
      JavaType type =
          member instanceof AnnotatedMethod setter && setter.getParameterCount() == 1
              ? setter.getParameterType(0)
              : member.getType();
      Class<?> content = type.hasContentType() ? type.getContentType().getRawClass() : null;
      return JsonIds.isSingle(member.getName(), type.getRawClass(), content) == single;
    }

    @Override
    public Object findSerializationConverter(MapperConfig<?> config, Annotated member) {
      return marks(member, true) ? new ToText() : null;
    }

    @Override
    public Object findSerializationContentConverter(
        MapperConfig<?> config, AnnotatedMember member) {
      return marks(member, false) ? new ToText() : null;
    }

    @Override
    public Object findDeserializationConverter(MapperConfig<?> config, Annotated member) {
      return marks(member, true) ? new ToId() : null;
    }

    @Override
    public Object findDeserializationContentConverter(
        MapperConfig<?> config, AnnotatedMember member) {
      return marks(member, false) ? new ToId() : null;
    }
  }
}
