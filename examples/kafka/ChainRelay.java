import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flakeline.Header;
import io.github.flakeline.Sent;
import io.github.flakeline.Stage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A stage of a chain, on kafka-clients. Usage: java ChainRelay BROKER FROM TO */
final class ChainRelay {
  private ChainRelay() {}

  public static void main(String[] arguments) throws Exception {
    String broker = arguments[0], from = arguments[1], to = arguments[2];
    Map<String, Object> writing = Map.of("bootstrap.servers", broker);
    Map<String, Object> reading =
        Map.of("bootstrap.servers", broker, "group.id", "java", "auto.offset.reset", "earliest");
    var read = new ByteArrayDeserializer();
    var write = new ByteArraySerializer();
    try (var consumer = new KafkaConsumer<>(reading, read, read);
        var producer = new KafkaProducer<>(writing, write, write)) {
      consumer.subscribe(List.of(from));
      while (true) {
        for (var in : consumer.poll(Duration.ofSeconds(1))) {
          Stage stage = Stage.begin(Header.listOf(in.headers(), h -> h.key(), h -> h.value()));
          Thread.sleep(10); // the service's work

          Sent sent = stage.send(List.of(new Header("sent-by", "java".getBytes(UTF_8))));
          sent.anomalies().forEach(anomaly -> System.err.println(anomaly.message()));
          var out = new ProducerRecord<>(to, in.key(), in.value());
          sent.forEachHeader(out.headers()::add);
          producer.send(out).get();
        }
      }
    }
  }
}
