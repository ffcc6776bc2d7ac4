package io.github.flakeline.jackson;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedMethod;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.util.StdConverter;

/** {@link IdModule} for Jackson 2, whose classes have other names. Spring Boot 3 needs a bean. */
public final class Jackson2IdModule extends SimpleModule {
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
    public Object findSerializationConverter(Annotated member) {
      return marks(member, true) ? new ToText() : null;
    }

    @Override
    public Object findSerializationContentConverter(AnnotatedMember member) {
      return marks(member, false) ? new ToText() : null;
    }

    @Override
    public Object findDeserializationConverter(Annotated member) {
      return marks(member, true) ? new ToId() : null;
    }

    @Override
    public Object findDeserializationContentConverter(AnnotatedMember member) {
      return marks(member, false) ? new ToId() : null;
    }
  }
}
