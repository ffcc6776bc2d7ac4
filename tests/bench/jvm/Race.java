import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Times contenders in turns, so that a busy moment of the machine hits them all alike, and prints
 * each median. The first contender is ours. Each has its own loop, so that the JIT compiles it with
 * its own profile.
 */
final class Race {
  /** Too many for the branch predictor to learn, and they fit the level 2 cache. */
  static final int ROWS = 10_000;

  private static final int ROUNDS = 151;
  private static final int WARM_ROUNDS = 50;

  /** Keeps each round's result, so that the work cannot be optimised away. */
  private static volatile Object sink;

  private final String title;
  private final int rows;
  private final Object wanted;
  private final List<Contender> contenders = new ArrayList<>();

  private record Contender(String name, Supplier<?> round, Supplier<?> answer) {}

  Race(String title, Object wanted) {
    this(title, ROWS, wanted);
  }

  Race(String title, int rows, Object wanted) {
    this.rows = rows;
    this.title = title;
    this.wanted = wanted;
  }

  /** Enters work on all the rows, whose result must be the one wanted. */
  Race enter(String name, Supplier<?> round) {
    return enter(name, round, result -> result);
  }

  /** The same, for a result that {@code answer} brings into the wanted shape. That is not timed. */
  <T> Race enter(String name, Supplier<T> round, Function<T, ?> answer) {
    contenders.add(new Contender(name, round, () -> answer.apply(round.get())));
    return this;
  }

  void run() {
    warm();
    double[][] samples = new double[contenders.size()][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      for (int index = 0; index < samples.length; index++) {
        long start = System.nanoTime();
        sink = contenders.get(index).round().get();
        samples[index][round] = (double) (System.nanoTime() - start) / rows;
      }
    }
    System.out.printf("%nJVM: %s%n", title);
    for (int index = 0; index < samples.length; index++) {
      Contender contender = contenders.get(index);
      if (!Objects.deepEquals(wanted, contender.answer().get())) {
        throw new AssertionError(contender.name() + " gives other answers");
      }
      Arrays.sort(samples[index]);
      double ns = samples[index][ROUNDS / 2];
      System.out.printf(
          Locale.ROOT,
          "  %-36s%9.2f ns%8.2fx%n",
          contender.name(),
          ns,
          ns / samples[0][ROUNDS / 2]);
    }
  }

  /** Runs everyone for a second at least, and on until the JIT has gone quiet, or for five. */
  private void warm() {
    CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
    long start = System.nanoTime();
    long compilingMs;
    double seconds;
    do {
      compilingMs = jit.getTotalCompilationTime();
      for (int round = 0; round < WARM_ROUNDS; round++) {
        contenders.forEach(contender -> sink = contender.round().get());
      }
      seconds = (System.nanoTime() - start) / 1e9;
    } while (seconds < 1 || (seconds < 5 && jit.getTotalCompilationTime() > compilingMs));
  }
}
