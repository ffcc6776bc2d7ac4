package flakeline

/*
#cgo noescape flakeline_parse_timestamp
#cgo nocallback flakeline_parse_timestamp
#include "flakeline.h"
*/
import "C"

import (
	"math"
	"time"
	"unsafe"
)

const timestampLength = C.FLAKELINE_TIMESTAMP_LENGTH

// unixMS floors a time. Where UnixMilli would wrap, it gives a value that is out of every range.
func unixMS(t time.Time) int64 {
	switch seconds := t.Unix(); {
	case seconds >= math.MaxInt64/1000:
		return math.MaxInt64
	case seconds <= math.MinInt64/1000:
		return math.MinInt64
	}
	return t.UnixMilli()
}

func utc(unixMS int64) time.Time { return time.UnixMilli(unixMS).UTC() }

// FormatTimestamp writes a time as 24 bytes of UTC, such as "2025-03-04T05:06:07.120Z". It fails
// outside the years 0000 to 9999.
func FormatTimestamp(t time.Time) (string, error) { return FormatTimestampMS(unixMS(t)) }

// FormatTimestampMS is like [FormatTimestamp], for Unix milliseconds.
func FormatTimestampMS(unixMS int64) (string, error) {
	out := new([timestampLength]C.char)
	if !tryFormat(unixMS, out) {
		return "", formatError(unixMS)
	}
	return unsafe.String(first[byte](out[:]), timestampLength), nil
}

// formatError asks the core why a time cannot be written.
func formatError(unixMS int64) error {
	var length C.size_t
	var e C.flakeline_error
	return check(C.flakeline_format_timestamp(C.int64_t(unixMS), nil, 0, &length, &e), &e)
}

// AppendTimestamp is like [FormatTimestamp], but appends to dst. A failure returns dst unchanged.
func AppendTimestamp(dst []byte, t time.Time) ([]byte, error) {
	return AppendTimestampMS(dst, unixMS(t))
}

// AppendTimestampMS is like [AppendTimestamp], for Unix milliseconds.
func AppendTimestampMS(dst []byte, unixMS int64) ([]byte, error) {
	var out [timestampLength]C.char
	if !tryFormat(unixMS, &out) {
		return dst, formatError(unixMS)
	}
	return append(dst, view(out[:])...), nil
}

// ParseTimestamp reads any RFC 3339 timestamp, floored to the millisecond, and returns it in UTC.
func ParseTimestamp[T string | []byte](text T) (time.Time, error) {
	return parseTime(borrow(text), false)
}

// ParseTimestampMS is like [ParseTimestamp], for Unix milliseconds.
func ParseTimestampMS[T string | []byte](text T) (int64, error) {
	return parseMS(borrow(text), false)
}

// ParseTimestampStrict reads only what [FormatTimestamp] writes, and names what is off.
func ParseTimestampStrict[T string | []byte](text T) (time.Time, error) {
	return parseTime(borrow(text), true)
}

// ParseTimestampStrictMS is like [ParseTimestampStrict], for Unix milliseconds.
func ParseTimestampStrictMS[T string | []byte](text T) (int64, error) {
	return parseMS(borrow(text), true)
}

func parseTime(text string, strict bool) (time.Time, error) {
	unixMS, err := parseMS(text, strict)
	if err != nil {
		return time.Time{}, err
	}
	return utc(unixMS), nil
}

func parseMS(text string, strict bool) (int64, error) {
	if unixMS, parsed := tryParse(text, strict); parsed {
		return unixMS, nil
	}
	return 0, parseError(text, strict)
}

// parseError asks the core why a text cannot be read.
func parseError(text string, strict bool) error {
	var out C.int64_t
	var e C.flakeline_error
	return check(C.flakeline_parse_timestamp(chars(text), size(text), C.bool(strict), &out, &e), &e)
}
