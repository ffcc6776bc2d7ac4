package io.github.flakeline;

import com.fasterxml.jackson.annotation.JsonValue;
import io.github.flakeline.internal.RawPublicIds;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.List;

/**
 * Turns the IDs of one kind of thing into text that shows neither their time nor their neighbours,
 * and back. This hides an ID, and does not authorise whoever has it. Share one between threads.
 */
public final class PublicIds {
  private final String prefix;

  /**
   * Holds the ciphers, so that no Java object has a key. A {@link java.lang.ref.Cleaner} frees it.
   */
  private final RawPublicIds raw;

  private final long address;

  private PublicIds(String prefix, List<byte[]> keys) {
    this.prefix = Convert.text(prefix);
    raw = Core.call(() -> new RawPublicIds(prefix, keys));
    address = raw.address();
  }

  /** Takes 1 to 8 keys of at least 32 bytes. The first encodes, and all of them decode. */
  public static PublicIds of(String prefix, byte[]... keys) {
    return new PublicIds(prefix, List.of(keys));
  }

  /** The same, for keys that count as their UTF-8. */
  public static PublicIds of(String prefix, String... keys) {
    return new PublicIds(prefix, Arrays.stream(keys).map(Convert::utf8).toList());
  }

  /** What each text starts with, before its {@code _}. */
  public String prefix() {
    return prefix;
  }

  /** The prefix, {@code _} and 26 characters. The ID is read as unsigned. */
  public String encode(long id) {
    try (var buffer = SharedBuffer.take()) {
      return buffer.putNumber(address).putNumber(id).call(Native::publicEncode).getAscii();
    } finally {
      Reference.reachabilityFence(raw);
    }
  }

  /**
   * Reads a text in any letter case. A typo, a guess and a text made for another prefix all get
   * {@link ErrorCode#PUBLIC_ID_INVALID}.
   */
  public long decode(String text) {
    try (var buffer = SharedBuffer.take()) {
      return buffer.putNumber(address).putText(text).call(Native::publicDecode).getNumber();
    } finally {
      Reference.reachabilityFence(raw);
    }
  }

  /** Shows only the prefix. */
  @JsonValue
  @Override
  public String toString() {
    return "PublicIds[prefix=" + prefix + "]";
  }
}
