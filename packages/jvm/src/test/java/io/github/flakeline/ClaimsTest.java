package io.github.flakeline;

import static io.github.flakeline.Support.assertInterruptible;
import static io.github.flakeline.Support.refused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClaimsTest {
  private final LockOptions patient = new LockOptions().waitUpTo(Duration.ofSeconds(20));
  private Claims claims;

  @BeforeEach
  void open(@TempDir Path folder) {
    claims = Claims.open("test", new ClaimOptions().store(folder.toUri().toString()));
  }

  @AfterEach
  void close() {
    claims.close();
  }

  @Test
  void anInterruptEndsAWaitForALockAndLeavesItFree() throws Exception {
    try (Lock first = claims.lock("job")) {
      assertInterruptible(() -> claims.lock("job", patient));
      assertTrue(first.held());
    }
    try (Lock next = claims.lock("job", patient)) {
      assertTrue(next.held());
    }
  }

  @Test
  void anInterruptedThreadStillUnlocks() {
    Lock first = claims.lock("job");
    Thread.currentThread().interrupt();
    first.close();
    assertTrue(Thread.interrupted());
    assertFalse(first.held());
    assertTrue(claims.lock("job", patient).fence() > first.fence());
  }

  @Test
  void theGarbageCollectorUnlocksAForgottenLock() {
    long fence = claims.lock("job").fence();
    System.gc();
    assertTrue(claims.lock("job", patient).fence() > fence);
  }

  @Test
  void closingUnlocksAndRefusesFurtherCalls() {
    Lock lock = claims.lock("job");
    claims.close();
    assertFalse(lock.held());
    lock.close();
    refused(ErrorCode.CLAIMS_CLOSED, claims::issueToken);
  }

  @Test
  void keysAndResultsAreAnyBytesAndAreNotShown() {
    byte[] bytes = {-1, 0, -128};
    claims.begin(bytes, bytes).finish(bytes);
    Claim again = claims.begin(bytes, bytes);
    again.result().orElseThrow()[0] = 1;
    assertArrayEquals(bytes, again.result().orElseThrow());
    assertEquals("Claim[verdict=done, fence=null]", again.toString());
  }

  @Test
  void loneSurrogatesAndNegativeTimesAreRefused() {
    refused(ErrorCode.TEXT_NOT_UNICODE, () -> claims.begin("\ud800", ""));
    refused(ErrorCode.TEXT_NOT_UNICODE, () -> claims.lock("\ud800"));
    refused(ErrorCode.ARGUMENT_INVALID, () -> claims.issueToken(-1));
  }
}
