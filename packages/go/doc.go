// Package flakeline handles Snowflake IDs, RFC 3339 millisecond timestamps, logical clocks, and
// Kafka timing headers and order checks, with the same bytes and errors as Flakeline's packages for
// other languages.
//
// Only generators need closing; everything else is a plain value. A function that takes or returns
// a [time.Time] has a twin, ending in MS, for Unix milliseconds. Finer times are floored.
//
// An option that takes a [time.Duration] has such a twin too. A duration is rounded up to a whole
// millisecond, and a negative one is [ErrArgumentInvalid].
//
// The package needs cgo.
package flakeline
