/**
 * Snowflake IDs, RFC 3339 millisecond timestamps and logical clocks, with the same bytes and errors
 * as Flakeline's packages for other languages.
 *
 * <p>Start with {@link io.github.flakeline.IdGenerator} to make IDs, {@link
 * io.github.flakeline.Layout} to decode them, {@link io.github.flakeline.PublicIds} to hide them,
 * {@link io.github.flakeline.Claims} to make a request safe to retry, and {@link
 * io.github.flakeline.Stage} to time a Kafka service.
 *
 * <p>An ID is a {@code long}, read as unsigned. An {@link java.time.Instant} is floored to the
 * millisecond. A refused call throws {@link io.github.flakeline.FlakelineException}, and a null
 * argument {@link NullPointerException} unless its method says otherwise. Only generators, claims
 * and locks need closing.
 */
package io.github.flakeline;
