package io.github.flakeline;

import static io.github.flakeline.Support.T;
import static io.github.flakeline.Support.TWITTER;
import static io.github.flakeline.Support.assertInterruptible;
import static io.github.flakeline.Support.distinctAcrossThreads;
import static io.github.flakeline.Support.refused;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GenerateTest {
  @TempDir Path folder;

  private IdOptions options() {
    return new IdOptions().store(folder.toUri().toString()).slot(7);
  }

  @Test
  void threadsShareOneGenerator() throws InterruptedException {
    try (var ids = IdGenerator.open(TWITTER, options())) {
      assertEquals(4000, distinctAcrossThreads(ids::next));
      assertEquals(4000, ids.stats().issued());
    }
  }

  @Test
  void anInterruptEndsAWaitAndTheGeneratorGoesOn() throws Exception {
    var hourly = Layout.parse("epoch=2025-01-01T00:00:00Z,tick=3600s,time:20,worker:3,sequence:1");
    var clock = new ManualClock(T);
    try (var ids = IdGenerator.open(hourly, options().clock(clock).maxSkewMs(86_400_000))) {
      long last = ids.take(2)[1];
      assertInterruptible(ids::next);
      assertInterruptible(() -> ids.take(5));
      clock.advance(Duration.ofHours(1));
      assertTrue(ids.next() > last);
    }
  }

  @Test
  void anInterruptEndsAnOpen() throws Exception {
    IdOptions options = options().clock(new ManualClock(T)).openTimeoutMs(60_000);
    try (var ids = IdGenerator.open(TWITTER, options)) {
      ids.next();
    }
    assertInterruptible(() -> IdGenerator.open(TWITTER, options));
  }

  @Test
  void closingFreesTheSlotAndKeepsTheStatistics() {
    IdGenerator first = IdGenerator.open(TWITTER, options());
    long id = first.next();
    refused(ErrorCode.SLOT_BUSY, () -> IdGenerator.open(TWITTER, options().openTimeoutMs(50)));
    first.close();
    first.close();
    refused(ErrorCode.GENERATOR_CLOSED, first::next);
    assertEquals(Map.of(ErrorCode.GENERATOR_CLOSED, 1L), first.stats().failures());
    try (var second = IdGenerator.open(TWITTER, options())) {
      assertTrue(second.next() > id);
    }
  }

  /** Reserves a minute ahead, and never closes. A shutdown hook can still issue. */
  static final class Forgetful {
    private Forgetful() {}

    public static void main(String[] arguments) {
      var options =
          new IdOptions().store(arguments[0]).slot(7).windowMs(60_000).openTimeoutMs(1000);
      IdGenerator ids = IdGenerator.open(Layout.parse("twitter"), options);
      Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print(ids.next())));
      if (arguments[1].equals("exit")) {
        System.exit(0);
      }
    }
  }

  @Test
  void aNormalExitGivesBackTheReservedTime() throws Exception {
    String classPath = System.getProperty("java.class.path");
    String store = folder.toUri().toString();
    long returned = Long.parseLong(Support.java(classPath, Forgetful.class, store, "return"));
    long exited = Long.parseLong(Support.java(classPath, Forgetful.class, store, "exit"));
    try (var ids = IdGenerator.open(TWITTER, options().openTimeoutMs(1000))) {
      assertTrue(returned < exited && exited < ids.next());
    }
  }

  @Test
  void aRollbackCarriesItsDistance() {
    var clock = new ManualClock(T);
    try (var ids = IdGenerator.open(TWITTER, options().clock(clock))) {
      ids.next();
      clock.set(T - 9);
      assertEquals(OptionalLong.of(9), refused(ErrorCode.CLOCK_ROLLBACK, ids::next).distanceMs());
    }
  }

  @Test
  void negativeOptionsAndCountsAreRefused() {
    refused(ErrorCode.ARGUMENT_INVALID, () -> IdGenerator.open(TWITTER, options().slot(-1)));
    try (var numbers = SegmentGenerator.open("n", new SegmentOptions().store("memory:"))) {
      refused(ErrorCode.ARGUMENT_INVALID, () -> numbers.take(-1));
      refused(ErrorCode.ARGUMENT_INVALID, () -> numbers.take(Integer.MAX_VALUE));
    }
  }

  @Test
  void aStoresPasswordIsNeverShown() {
    IdOptions options = new IdOptions().store("unknown://user:secret@/db");
    var error = refused(ErrorCode.STORE_URL_INVALID, () -> IdGenerator.open(TWITTER, options));
    assertFalse((error + " " + options).contains("secret"));
  }

  @Test
  void aDurationIsRoundedUpToTheMillisecond() {
    var clock = new ManualClock(T);
    try (var ids =
        IdGenerator.open(
            TWITTER,
            options()
                .clock(clock)
                .maxWait(Duration.ofNanos(1))
                .onRollback(OnRollback.HOLD)
                .maxLead(Duration.ofNanos(8_000_001)))) {
      ids.next();
      clock.set(T - 9);
      assertEquals(T, TWITTER.decode(ids.next()).unixMs());
      clock.set(T - 10);
      assertThrows(FlakelineException.class, ids::next);
    }
    refused(ErrorCode.ARGUMENT_INVALID, () -> options().lease(Duration.ofNanos(-1)));
    refused(ErrorCode.ARGUMENT_INVALID, () -> options().lease(Duration.ofSeconds(Long.MAX_VALUE)));
  }
}
