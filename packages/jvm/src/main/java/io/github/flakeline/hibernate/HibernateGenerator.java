package io.github.flakeline.hibernate;

import io.github.flakeline.IdGenerator;
import java.util.EnumSet;
import org.hibernate.HibernateException;
import org.hibernate.engine.config.spi.ConfigurationService;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.generator.BeforeExecutionGenerator;
import org.hibernate.generator.EventType;
import org.hibernate.generator.EventTypeSets;
import org.hibernate.resource.beans.container.spi.BeanContainer;
import org.hibernate.resource.beans.spi.BeanInstanceProducer;
import org.hibernate.resource.beans.spi.ManagedBeanRegistry;
import org.hibernate.service.ServiceRegistry;

/** What {@link GeneratedId} has Hibernate call. */
public final class HibernateGenerator implements BeforeExecutionGenerator {
  private static final long serialVersionUID = 1;

  /** Found at the first insert, since beans may not be ready when Hibernate starts. */
  private transient volatile IdGenerator ids;

  @Override
  public EnumSet<EventType> getEventTypes() {
    return EventTypeSets.INSERT_ONLY;
  }

  @Override
  public Object generate(
      SharedSessionContractImplementor session, Object entity, Object current, EventType event) {
    if (ids == null) {
      ids = find(session.getFactory().getServiceRegistry());
    }
    return ids.next();
  }

  private static IdGenerator find(ServiceRegistry services) {
    var settings = services.requireService(ConfigurationService.class).getSettings();
    if (settings.get(GeneratedId.GENERATOR) instanceof IdGenerator given) {
      return given;
    }
    var existing = new ExistingBean();
    BeanContainer beans = services.requireService(ManagedBeanRegistry.class).getBeanContainer();
    return beans == null
        ? existing.produceBeanInstance(IdGenerator.class)
        : beans.getBean(IdGenerator.class, existing, existing).getBeanInstance();
  }

  /** Asks for the application's own bean. By default Hibernate would have a new one made. */
  private static final class ExistingBean
      implements BeanContainer.LifecycleOptions, BeanInstanceProducer {
    @Override
    public boolean canUseCachedReferences() {
      return true;
    }

    @Override
    public boolean useJpaCompliantCreation() {
      return false;
    }

    @Override
    public <B> B produceBeanInstance(Class<B> type) {
      throw new HibernateException(
          "@GeneratedId needs one IdGenerator: declare it as a bean (the primary one, if there are"
              + " several), or pass the object as the setting "
              + GeneratedId.GENERATOR);
    }

    @Override
    public <B> B produceBeanInstance(String name, Class<B> type) {
      return produceBeanInstance(type);
    }
  }
}
