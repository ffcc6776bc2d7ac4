package io.github.flakeline.hibernate;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.hibernate.annotations.IdGeneratorType;

/**
 * Gives an entity's {@code Long} or {@code long} {@code @Id} a new ID when it is persisted.
 *
 * <p>The ID comes from the {@link io.github.flakeline.IdGenerator} that is the value of Hibernate's
 * setting {@value #GENERATOR}, or else from the application's bean of that class.
 */
@Documented
@IdGeneratorType(HibernateGenerator.class)
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface GeneratedId {
  /** The name of the setting, for an application that has no beans. */
  String GENERATOR = "flakeline.generator";
}
