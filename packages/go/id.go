package flakeline

/*
#cgo noescape flakeline_format_id
#cgo nocallback flakeline_format_id
#cgo noescape flakeline_parse_id
#cgo nocallback flakeline_parse_id
#cgo noescape flakeline_shard
#cgo nocallback flakeline_shard
#cgo noescape flakeline_id_from_signed
#cgo nocallback flakeline_id_from_signed
#cgo noescape flakeline_id_to_signed
#cgo nocallback flakeline_id_to_signed
#include "flakeline.h"
*/
import "C"

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"strconv"
)

// ID is an unsigned 64-bit ID. It is a string in JSON, so that no reader rounds it, and a BIGINT
// in a database.
type ID uint64

// FormatID writes an ID. It fails only for an encoding that is none of the constants.
func FormatID(id ID, encoding Encoding) (string, error) {
	var out [C.FLAKELINE_ID_TEXT_SIZE]C.char
	var length C.size_t
	var e C.flakeline_error
	status := C.flakeline_format_id(C.uint64_t(id), C.flakeline_encoding(encoding),
		&out[0], C.size_t(len(out)), &length, &e)
	return string(view(out[:length])), check(status, &e)
}

// ParseID reads an ID. Nothing is masked, wrapped or rounded.
func ParseID[T string | []byte](text T, encoding Encoding) (ID, error) {
	return parseID(borrow(text), encoding)
}

func parseID(text string, encoding Encoding) (ID, error) {
	var out C.uint64_t
	var e C.flakeline_error
	status := C.flakeline_parse_id(chars(text), size(text), C.flakeline_encoding(encoding), &out, &e)
	return ID(out), check(status, &e)
}

// Shard places an ID evenly in one of count shards, for a count from 1 to 2^31-1. The plain
// remainder would put quiet traffic, whose sequence is always 0, in one shard.
func Shard(id ID, count int) (int, error) {
	var out C.uint32_t
	var e C.flakeline_error
	status := C.flakeline_shard(C.uint64_t(id), C.uint64_t(max(count, 0)), &out, &e)
	return int(out), check(status, &e)
}

// ShardMany is [Shard] for a column, in one call.
func ShardMany(ids []ID, count int, options ...ColumnOption) (Column[uint32], error) {
	if err := checkMemory(len(ids) * 4); err != nil {
		return Column[uint32]{}, err
	}
	out := make([]uint32, len(ids))
	rows, err := withRows(len(ids), options, func(rows *C.flakeline_rows, e *C.flakeline_error) C.flakeline_status {
		return C.flakeline_shard_many(first[C.uint64_t](ids), C.size_t(len(ids)), C.uint64_t(max(count, 0)),
			rows, first[C.uint32_t](out), e)
	})
	if err != nil {
		return Column[uint32]{}, err
	}
	return Column[uint32]{zeroNulls(out, rows), rows}, nil
}

// String returns the ID in decimal.
func (id ID) String() string { return strconv.FormatUint(uint64(id), 10) }

// MarshalText writes the ID in decimal.
func (id ID) MarshalText() ([]byte, error) { return strconv.AppendUint(nil, uint64(id), 10), nil }

// UnmarshalText reads a decimal ID.
func (id *ID) UnmarshalText(text []byte) error {
	parsed, err := ParseID(text, Decimal)
	return replace(id, parsed, err)
}

// UnmarshalJSON reads a string or, exactly, an integer. As usual, null changes nothing.
func (id *ID) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	if len(data) > 0 && (data[0] == '-' || '0' <= data[0] && data[0] <= '9') {
		return id.UnmarshalText(data)
	}
	var text string
	if err := json.Unmarshal(data, &text); err != nil {
		return err
	}
	return id.UnmarshalText([]byte(text))
}

// Value stores the ID as a BIGINT. One above 2^63-1 is refused.
func (id ID) Value() (driver.Value, error) {
	var out C.int64_t
	var e C.flakeline_error
	if C.flakeline_id_to_signed(C.uint64_t(id), &out, &e) != ok {
		return nil, newError(&e)
	}
	return int64(out), nil
}

// Scan reads an integer or decimal text. Use [database/sql.Null] for a column that may be NULL.
func (id *ID) Scan(source any) error {
	switch value := source.(type) {
	case int64:
		var out C.uint64_t
		var e C.flakeline_error
		status := C.flakeline_id_from_signed(C.int64_t(value), &out, &e)
		return replace(id, ID(out), check(status, &e))
	case uint64:
		return replace(id, ID(value), nil)
	case string:
		return id.UnmarshalText([]byte(value))
	case []byte:
		return id.UnmarshalText(value)
	case float32, float64:
		return errorOf(C.FLAKELINE_ID_LOST_PRECISION)
	}
	return fmt.Errorf("%w (an ID is an integer or text, not %T)",
		errorOf(C.FLAKELINE_ARGUMENT_INVALID), source)
}
