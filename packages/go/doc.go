// Package flakeline handles Snowflake IDs, public IDs, RFC 3339 millisecond timestamps, logical
// clocks, Kafka timing headers, order checks, and idempotent requests, one-time tokens and locks,
// with the same bytes and errors as Flakeline's packages for other languages.
//
// Start with [OpenIDGenerator] to make IDs, [Layout] to decode them, [PublicIDs] to hide them,
// [Claims] to make a request safe to retry, and [Stage] to time a Kafka service.
//
// Only generators and [Claims] need closing. A function that takes or returns a [time.Time] has a
// twin, ending in MS, for Unix milliseconds. Finer times are floored.
//
// An option that takes a [time.Duration] has such a twin too. A duration is rounded up to a whole
// millisecond, and a negative one is [ErrArgumentInvalid].
//
// The package needs cgo.
package flakeline
