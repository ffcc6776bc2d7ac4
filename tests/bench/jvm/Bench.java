import java.util.List;

/** Benchmarks of the jar against its peers, in one run. The arguments name topics. */
final class Bench {
  private static final List<String> TOPICS =
      List.of("time", "id", "generate", "chain", "clock", "public");

  private Bench() {}

  public static void main(String[] arguments) {
    for (String topic : arguments.length > 0 ? List.of(arguments) : TOPICS) {
      switch (topic) {
        case "time" -> new TimeRaces().run();
        case "id" -> new IdRaces().run();
        case "generate" -> new GenerateRaces().run();
        case "chain" -> new ChainRaces().run();
        case "clock" -> new ClockRaces().run();
        case "public" -> new PublicRaces().run();
        default ->
            throw new IllegalArgumentException("the topics are " + TOPICS + ", not " + topic);
      }
    }
  }
}
