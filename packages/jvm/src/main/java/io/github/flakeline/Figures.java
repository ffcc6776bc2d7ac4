package io.github.flakeline;

import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The values of the timing headers. What is unknown is empty, never 0.
 *
 * @param originCreatedAt when the first stage began
 * @param createdAt when this message was sent
 * @param stageDurationMs how long the stage that sent it took
 * @param processingMs the time spent inside all stages so far
 * @param waitMs the time spent between them
 * @param totalMs from the origin to this message
 */
public record Figures(
    Optional<Instant> originCreatedAt,
    Optional<Instant> createdAt,
    OptionalLong stageDurationMs,
    OptionalLong processingMs,
    OptionalLong waitMs,
    OptionalLong totalMs) {
  static Figures read(SharedBuffer results) {
    return new Figures(
        instant(results.getOptional()),
        instant(results.getOptional()),
        results.getOptional(),
        results.getOptional(),
        results.getOptional(),
        results.getOptional());
  }

  private static Optional<Instant> instant(OptionalLong unixMs) {
    return unixMs.isEmpty()
        ? Optional.empty()
        : Optional.of(Instant.ofEpochMilli(unixMs.getAsLong()));
  }
}
