import io.github.flakeline.*;
import io.github.flakeline.micrometer.GeneratorMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;

/** Prints the scrape that test_metrics.py describes. */
class Metrics {
  public static void main(String[] arguments) {
    var ids = IdGenerator.open(Layout.parse("twitter"), new IdOptions().slot(7));
    var numbers = SegmentGenerator.open("invoices");
    var registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    new GeneratorMetrics("orders", ids).bindTo(registry);
    new GeneratorMetrics("invoices", numbers).bindTo(registry);
    System.gc();

    ids.take(3);
    registry.scrape();
    numbers.take(2);
    numbers.close();
    try {
      numbers.next();
    } catch (FlakelineException closed) {
      System.out.print(registry.scrape());
    }
  }
}
