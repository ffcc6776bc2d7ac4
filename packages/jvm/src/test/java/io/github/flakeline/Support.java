package io.github.flakeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;

/** What the tests share. */
final class Support {
  static final long T = 1741064767120L;

  /** Twitter's layout at {@link #T}: datacenter 0, worker 7, sequence 5. */
  static final long X = 1896789227446759429L;

  static final Layout TWITTER = Layout.parse("twitter");

  private Support() {}

  static FlakelineException refused(ErrorCode code, Executable call) {
    FlakelineException error = assertThrows(FlakelineException.class, call);
    assertEquals(code, error.code());
    return error;
  }

  /** Runs a program in a small JVM of its own, and gives its output. */
  static String java(String classPath, Class<?> program, String... arguments) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    var command = new ArrayList<>(List.of(java, "-Xmx96m", "-cp", classPath, program.getName()));
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, process.waitFor(), output);
    return output;
  }

  /** Counts the distinct results of 500 calls from each of 8 threads. */
  static int distinctAcrossThreads(Supplier<?> call) throws InterruptedException {
    Set<Object> seen = ConcurrentHashMap.newKeySet();
    Runnable work = () -> Stream.generate(call).limit(500).forEach(seen::add);
    List<Thread> threads = Stream.generate(() -> new Thread(work)).limit(8).toList();
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
    return seen.size();
  }

  /** Interrupts a call once it is inside the native wait, and checks how it ends. */
  static void assertInterruptible(Executable call) throws Exception {
    var task =
        new FutureTask<>(
            () -> {
              assertThrows(CancellationException.class, call);
              return Thread.currentThread().isInterrupted();
            });
    var thread = new Thread(task);
    thread.start();
    while (!task.isDone()
        && Arrays.stream(thread.getStackTrace())
            .noneMatch(frame -> frame.getMethodName().equals("resume"))) {
      Thread.sleep(1);
    }
    thread.interrupt();
    assertTrue(task.get(), "the interrupt status stays set");
  }
}
