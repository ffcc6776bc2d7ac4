package io.github.flakeline;

import io.github.flakeline.internal.Answer;
import io.github.flakeline.internal.RawJob;
import java.util.concurrent.CancellationException;

/** Waits for the calls of {@link Claims}, which run on the library's own threads. */
final class Jobs {
  private Jobs() {}

  /** An interrupt frees the job, which then gives back a claim or lock that it gets. */
  static Answer await(Core.Call<RawJob> start) {
    try (RawJob job = Core.call(start)) {
      return Core.await(job::resume);
    }
  }

  /** For closing, which an interrupt leaves to finish in the background. */
  static void awaitUnlessInterrupted(Core.Call<RawJob> start) {
    try {
      await(start);
    } catch (CancellationException interrupted) {
      // The thread's interrupt status is still set.
    }
  }
}
