package orders;

import io.github.flakeline.*;
import io.github.flakeline.micrometer.GeneratorMetrics;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/**
 * The Python order service's twin, which can share its database. Once the jar is installed:
 *
 * <pre>
 * export DATABASE_URL='jdbc:mysql://localhost/shop?user=app&amp;password=password'
 * mvn spring-boot:run
 * curl localhost:8080/orders --json '{"item": "tea"}'
 * </pre>
 */
@SpringBootApplication
public class Application {
  public static void main(String[] arguments) {
    SpringApplication.run(Application.class, arguments);
  }

  /** Spring closes it at shutdown, which frees the slot. */
  @Bean
  IdGenerator ids(@Value("${spring.datasource.url}") String url, MeterRegistry meters) {
    var ids = IdGenerator.open(Layout.parse("twitter"), new IdOptions().store(url));
    new GeneratorMetrics("orders", ids).bindTo(meters);
    return ids;
  }
}
