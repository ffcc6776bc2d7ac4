package io.github.flakeline;

import static io.github.flakeline.Support.refused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SharedBufferTest {
  @Test
  void argumentsAndResultsMayEndAnywhereInTheBuffer() {
    for (int length :
        IntStream.concat(IntStream.range(1900, 4200), IntStream.of(3 << 20)).toArray()) {
      byte[] value = new byte[length];
      value[length - 1] = 7;
      Sent sent = Stage.begin(List.of(new Header("origin-created-at", value))).send();
      assertArrayEquals(value, sent.headers().get(0).value());
    }
  }

  @Test
  void anErrorIsReportedWhenTheArgumentsFillTheBufferAndWhenThePoolIsEmpty() {
    var held = new ArrayList<SharedBuffer>();
    try {
      for (int length = 3800; length < 4200; length++) {
        String text = " ".repeat(length) + "x";
        refused(ErrorCode.TIMESTAMP_SYNTAX, () -> Timestamps.parseTimestamp(text));
        held.add(SharedBuffer.take());
      }
    } finally {
      held.forEach(SharedBuffer::close);
    }
  }

  @Test
  void threadsNeverSeeEachOthersResults() throws InterruptedException {
    var ids = new AtomicLong();
    assertEquals(4000, Support.distinctAcrossThreads(() -> Ids.formatId(ids.incrementAndGet())));
  }

  @Test
  void aMergeKeepsEachNodesLargerCounter() {
    var random = new SplittableRandom(1);
    List<String> nodes = List.of("a", "ab", "b", "\uffff", "😀", "n".repeat(255));
    for (int round = 0; round < 500; round++) {
      var ours = new HashMap<String, Long>();
      var theirs = new HashMap<String, Long>();
      for (String node : nodes) {
        ours.put(node, random.nextLong(3) * 255);
        theirs.put(node, random.nextLong(3) * 256);
      }
      VectorClock merged = VectorClock.of(ours).merge(VectorClock.of(theirs));
      theirs.forEach((node, counter) -> ours.merge(node, counter, Math::max));
      assertEquals(VectorClock.of(ours), merged);
    }
  }

  @Test
  void aMergeMayReachTheLimitOnNodesButNotPassIt() {
    VectorClock full =
        VectorClock.of(
            IntStream.range(0, 65_536).boxed().collect(Collectors.toMap(n -> "n" + n, n -> 1L)));
    assertEquals(full, full.merge(VectorClock.of(Map.of("n7", 1L))));
    refused(ErrorCode.CLOCK_TOO_LARGE, () -> full.merge(VectorClock.of(Map.of("z", 1L))));
  }
}
