import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flakeline.BeginOptions;
import io.github.flakeline.Claim;
import io.github.flakeline.ClaimOptions;
import io.github.flakeline.Claims;
import io.github.flakeline.FlakelineException;
import io.github.flakeline.Lock;
import io.github.flakeline.LockOptions;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** One member of the claims' fleet test. It answers each line of words with one line. */
final class ClaimsWorker {
  private final Claims claims;
  private Claim granted;
  private Lock lock;

  private ClaimsWorker(Claims claims) {
    this.claims = claims;
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    try (Claims claims = open(arguments[0], arguments[1]);
        var in = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
      var worker = new ClaimsWorker(claims);
      System.out.println("ready");
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        try {
          System.out.println(worker.answer(line.split(" ")));
        } catch (FlakelineException e) {
          System.out.println("error " + e.code());
        }
      }
    }
  }

  private static Claims open(String store, String name) throws InterruptedException {
    while (true) {
      try {
        return Claims.open(name, new ClaimOptions().store(store).timeoutMs(1000));
      } catch (FlakelineException e) {
        Thread.sleep(50);
      }
    }
  }

  private String answer(String[] words) throws InterruptedException {
    return switch (words[0]) {
      case "run" ->
          run(
              Long.parseLong(words[1]),
              Long.parseLong(words[2]),
              lease(words[3]),
              Integer.parseInt(words[4]));
      case "begin" -> {
        Claim claim = claims.begin(words[1], words[2], lease(words[3]));
        if (claim.fence().isPresent()) {
          granted = claim;
        }
        yield describe(claim, " ");
      }
      case "finish" -> {
        granted.finish(words[1]);
        yield "ok";
      }
      case "spend" -> Boolean.toString(claims.spendToken(words[1]));
      case "lock" -> {
        lock =
            claims.lock(
                words[1],
                new LockOptions()
                    .leaseMs(Long.parseLong(words[2]))
                    .waitMs(Long.parseLong(words[3])));
        yield Long.toString(lock.fence());
      }
      case "unlock" -> {
        lock.unlock();
        yield "ok";
      }
      default -> throw new IllegalArgumentException("unknown: " + words[0]);
    };
  }

  private static BeginOptions lease(String ms) {
    return new BeginOptions().leaseMs(Long.parseLong(ms));
  }

  private static String describe(Claim claim, String separator) {
    if (claim.fence().isPresent()) {
      return claim.verdict() + separator + claim.fence().getAsLong();
    }
    return claim.verdict()
        + claim.result().map(bytes -> separator + new String(bytes, UTF_8)).orElse("");
  }

  private String run(long first, long last, BeginOptions options, int threadCount)
      throws InterruptedException {
    var answers = new String[(int) (last - first + 1)];
    var next = new AtomicInteger();
    Runnable work =
        () -> {
          for (int index; (index = next.getAndIncrement()) < answers.length; ) {
            answers[index] = once(Long.toString(first + index), options);
          }
        };
    List<Thread> threads = Stream.generate(() -> new Thread(work)).limit(threadCount).toList();
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
    return String.join(" ", answers);
  }

  private String once(String key, BeginOptions options) {
    try {
      Claim claim = claims.begin(key, "f", options);
      claim.fence().ifPresent(fence -> claim.finish(Long.toString(fence)));
      return describe(claim, ":");
    } catch (FlakelineException e) {
      return "error:" + e.code();
    }
  }
}
