package flakeline

/*
#cgo noescape flakeline_decode_values
#cgo nocallback flakeline_decode_values
#include "flakeline.h"
*/
import "C"

import (
	"fmt"
	"strings"
	"time"
)

// Parts is a decoded ID. Parts compare with ==.
type Parts struct {
	id       ID
	unixMS   int64
	sequence uint32
	values   [C.FLAKELINE_MAX_FIELDS]C.uint32_t
	names    fieldNames
}

// Columns is a decoded column of IDs. Each slice has an entry for each ID, which is 0 in a null row.
type Columns struct {
	// UnixMS holds the times.
	UnixMS []int64
	// Sequence holds the sequences.
	Sequence []uint32
	// Fields holds the other fields, by name.
	Fields map[string][]uint32
	Rows
}

// Guess is a preset under which an ID has a plausible time.
type Guess struct {
	// Preset is the preset's name.
	Preset string `json:"preset"`
	// Parts is the ID as that preset decodes it.
	Parts Parts `json:"parts"`
}

func newParts(raw *C.flakeline_parts, names fieldNames) Parts {
	parts := Parts{id: ID(raw.id), unixMS: int64(raw.unix_ms), sequence: uint32(raw.sequence), names: names}
	for i := range raw.field_count {
		parts.values[i] = C.uint32_t(raw.fields[i].value)
	}
	return parts
}

// Decode splits an ID into its parts. Bits above the layout's width are refused.
func (l Layout) Decode(id ID) (Parts, error) {
	var out C.flakeline_values
	// Clearing an error struct would cost a good part of the call, so a failure asks again.
	if C.flakeline_decode_values(&l.raw, C.uint64_t(id), &out, nil) != ok {
		var e C.flakeline_error
		return Parts{}, check(C.flakeline_decode_values(&l.raw, C.uint64_t(id), &out, &e), &e)
	}
	return Parts{id, int64(out.unix_ms), uint32(out.sequence), out.fields, l.names}, nil
}

// DecodeMany decodes a column in one call. By default it fails at the first bad row.
func (l Layout) DecodeMany(ids []ID, options ...ColumnOption) (Columns, error) {
	count, names := len(ids), []string(nil)
	for _, name := range l.names.all {
		names = append(names, name)
	}
	if err := checkMemory(count * (8 + 4 + 4*len(names))); err != nil {
		return Columns{}, err
	}
	unixMS, sequence := make([]int64, count), make([]uint32, count)
	fields := make([]uint32, count*len(names))
	rows, err := withRows(count, options, func(rows *C.flakeline_rows, e *C.flakeline_error) C.flakeline_status {
		var length C.size_t
		return C.flakeline_decode_many(&l.raw, first[C.uint64_t](ids), C.size_t(count), rows,
			first[C.int64_t](unixMS), first[C.uint32_t](sequence),
			first[C.uint32_t](fields), C.size_t(len(fields)), &length, e)
	})
	if err != nil {
		return Columns{}, err
	}
	out := Columns{blank(unixMS, rows), blank(sequence, rows), map[string][]uint32{}, rows}
	for i, name := range names {
		out.Fields[name] = blank(fields[i*count:][:count:count], rows)
	}
	return out, nil
}

// GuessLayouts lists each preset that dates an ID between its launch and now. An ID does not say
// which layout made it, so this never picks one.
func GuessLayouts(id ID, now time.Time) ([]Guess, error) { return GuessLayoutsMS(id, unixMS(now)) }

// GuessLayoutsMS is like [GuessLayouts], for Unix milliseconds.
func GuessLayoutsMS(id ID, now int64) ([]Guess, error) {
	var raw []C.flakeline_guess
	var count C.size_t
	var e C.flakeline_error
	status := C.flakeline_status(C.FLAKELINE_BUFFER_TOO_SMALL)
	for status == C.FLAKELINE_BUFFER_TOO_SMALL {
		raw = make([]C.flakeline_guess, count)
		status = C.flakeline_guess_layouts(C.uint64_t(id), C.int64_t(now),
			first[C.flakeline_guess](raw), count, &count, &e)
	}
	if status != ok {
		return nil, newError(&e)
	}
	guesses := make([]Guess, count)
	for i := range guesses {
		parts := &raw[i].parts
		names := internNames(parts.fields[:parts.field_count])
		guesses[i] = Guess{terminated(raw[i].preset[:]), newParts(parts, names)}
	}
	return guesses, nil
}

// ID returns the ID itself.
func (p Parts) ID() ID { return p.id }

// UnixMS returns the start of the ID's tick.
func (p Parts) UnixMS() int64 { return p.unixMS }

// Time returns the start of the ID's tick, in UTC.
func (p Parts) Time() time.Time { return utc(p.unixMS) }

// Timestamp returns the start of the ID's tick, as canonical text.
func (p Parts) Timestamp() string {
	text, _ := FormatTimestampMS(p.unixMS) // A decoded time is in range.
	return text
}

// Sequence returns the sequence field, or 0 if the layout has none.
func (p Parts) Sequence() uint64 { return uint64(p.sequence) }

// Field returns one of [Parts.Fields], and whether the layout has it.
func (p Parts) Field(name string) (uint64, bool) {
	for i, known := range p.names.all {
		if known == name {
			return uint64(p.values[i]), true
		}
	}
	return 0, false
}

// Fields returns the fields other than time and sequence, in a new map.
func (p Parts) Fields() map[string]uint64 {
	fields := map[string]uint64{}
	for i, name := range p.names.all {
		fields[name] = uint64(p.values[i])
	}
	return fields
}

// String returns the same JSON as [Parts.MarshalJSON].
func (p Parts) String() string {
	// Written by hand to keep the layout's order. No name or value needs escaping.
	var fields []string
	for i, name := range p.names.all {
		fields = append(fields, fmt.Sprintf("%q:%d", name, p.values[i]))
	}
	return fmt.Sprintf(`{"id":"%d","unix_ms":%d,"timestamp":%q,"sequence":%d,"fields":{%s}}`,
		p.id, p.unixMS, p.Timestamp(), p.sequence, strings.Join(fields, ","))
}

// MarshalJSON writes the command line's shape: id, unix_ms, timestamp, sequence and fields.
func (p Parts) MarshalJSON() ([]byte, error) { return []byte(p.String()), nil }
