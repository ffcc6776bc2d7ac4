import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonParser;
import io.github.flakeline.ErrorCode;
import io.github.flakeline.FlakelineException;
import io.github.flakeline.IdGenerator;
import io.github.flakeline.IdOptions;
import io.github.flakeline.Layout;
import io.github.flakeline.ManualClock;
import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * One member of the fleet test, as worker.py describes. It is compiled with the golden runner,
 * whose reading of options it shares.
 */
final class Worker {
  private static final int SINGLE_CALLS = 16;

  private final ManualClock clock = new ManualClock(System.currentTimeMillis());
  private final Map<ErrorCode, Long> errors = new HashMap<>();
  private volatile long offsetMs;
  private volatile boolean inputEnded;
  private IdGenerator ids;

  private Worker() {}

  public static void main(String[] arguments) throws IOException {
    var worker = new Worker();
    inBackground(worker::readOffsets);
    inBackground(worker::keepTime);
    worker.run(new Json(JsonParser.parseString(arguments[0])));
  }

  private static void inBackground(Runnable work) {
    var thread = new Thread(work);
    thread.setDaemon(true);
    thread.start();
  }

  private static void pause(long ms) {
    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(ms));
  }

  private void readOffsets() {
    new BufferedReader(new InputStreamReader(System.in, UTF_8))
        .lines()
        .forEach(line -> offsetMs = Long.parseLong(line));
    inputEnded = true;
  }

  private void keepTime() {
    while (true) {
      updateClock();
      pause(1);
    }
  }

  /** Without the lock, a thread that was preempted after its reading would set the clock back. */
  private synchronized void updateClock() {
    clock.set(System.currentTimeMillis() + offsetMs);
  }

  private void run(Json job) throws IOException {
    int batch = (int) job.number("batch");
    var issued =
        ByteBuffer.allocate((batch + SINGLE_CALLS) * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    try (var out = new FileOutputStream(job.text("out"), true)) {
      while (!inputEnded) {
        long pauseMs = job.number("pause_ms");
        try {
          issue(job, batch, issued.clear());
        } catch (FlakelineException e) {
          errors.merge(e.code(), 1L, Long::sum);
          pauseMs = 10;
        }
        out.write(issued.array(), 0, issued.position());
        pause(pauseMs);
      }
    }
    if (ids != null) {
      ids.close();
    }
    var report = Runner.object("stats", ids == null ? null : ids.stats().toMap(), "errors", errors);
    System.out.println(new GsonBuilder().serializeNulls().create().toJson(report));
  }

  private void issue(Json job, int batch, ByteBuffer issued) {
    if (ids == null) {
      ids =
          IdGenerator.open(
              Layout.parse(job.text("layout")),
              Options.set(new IdOptions(), job.get("options")).clock(clock));
    }
    updateClock();
    Arrays.stream(ids.take(batch)).forEach(issued::putLong);
    for (int call = 0; call < SINGLE_CALLS; call++) {
      issued.putLong(ids.next());
    }
  }
}
