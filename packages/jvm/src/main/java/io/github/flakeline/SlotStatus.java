package io.github.flakeline;

import io.github.flakeline.internal.RawSlot;
import java.time.Instant;
import java.util.Optional;

/**
 * One record of a pool.
 *
 * @param slot the slot
 * @param clockSequence the {@code clock_sequence} value, or 0 if the layout has no such field
 * @param holder the host and process that hold it, if any do
 * @param expiresAt when the lease runs out, by the store's clock. A file's lock lasts as long as
 *     its process.
 * @param ceiling no ID of this slot has a later time
 * @param damage why the record cannot be read, if it cannot. Generators leave such a slot alone.
 */
public record SlotStatus(
    long slot,
    long clockSequence,
    Optional<String> holder,
    Optional<Instant> expiresAt,
    Optional<Instant> ceiling,
    Optional<FlakelineException> damage) {
  static SlotStatus of(RawSlot raw) {
    return new SlotStatus(
        raw.getSlot(),
        raw.getClockSequence(),
        Optional.ofNullable(raw.getHolder()),
        Optional.ofNullable(raw.getExpiresAtMs()).map(Instant::ofEpochMilli),
        Optional.ofNullable(raw.getCeilingMs()).map(Instant::ofEpochMilli),
        Optional.ofNullable(raw.getDamage()).map(report -> new FlakelineException(report, false)));
  }
}
