import io.github.flakeline.*;
import io.github.flakeline.hibernate.GeneratedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Table;
import org.hibernate.HibernateException;
import org.hibernate.cfg.Configuration;

/**
 * Hibernate with no beans, on the database whose URL it is given. It prints the IDs that it saves.
 */
class PlainHibernate {
  @Entity(name = "Part")
  @Table(name = "parts")
  static class Part {
    @Id @GeneratedId long id;
    @ManyToOne Part parent;
  }

  private static Configuration configuration(String url) {
    return new Configuration()
        .addAnnotatedClass(Part.class)
        .setProperty("hibernate.connection.url", url)
        .setProperty("hibernate.hbm2ddl.auto", "update");
  }

  public static void main(String[] arguments) {
    try (var factory = configuration(arguments[0]).buildSessionFactory()) {
      factory.inTransaction(session -> session.persist(new Part()));
    } catch (HibernateException error) {
      System.out.println("refused " + error.getMessage());
    }

    try (var ids = IdGenerator.open(Layout.parse("twitter"), new IdOptions().store("memory:"))) {
      Configuration configuration = configuration(arguments[0]);
      configuration.getProperties().put(GeneratedId.GENERATOR, ids);
      try (var factory = configuration.buildSessionFactory()) {
        Part first = new Part(), second = new Part(), third = new Part();
        second.parent = first;
        factory.inTransaction(session -> session.persist(first));
        Part merged = factory.fromTransaction(session -> session.merge(second));
        factory.inTransaction(session -> session.merge(merged));
        factory.inStatelessTransaction(session -> session.insert(third));
        System.out.printf("saved %d %d %d%n", first.id, merged.id, third.id);
      }
    }
  }
}
