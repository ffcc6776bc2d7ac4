package flakeline

// #include "flakeline.h"
import "C"

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unique"
)

// Parts is a decoded ID. Parts compare with ==.
type Parts struct {
	id     ID
	unixMS int64
	layout unique.Handle[layoutDetails]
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

// Decode splits an ID into its parts. Bits above the layout's width are refused.
func (l Layout) Decode(id ID) (Parts, error) {
	// The core worked out these shifts and this bound. A call into C takes over ten times as long.
	if id > l.lastID || l.ticks.lengthMS == 0 {
		return Parts{}, l.decodeError(id)
	}
	return Parts{id, l.epochMS + int64(id>>(l.ticks.shift&63))*int64(l.ticks.lengthMS), l.details}, nil
}

// decodeError asks the core why an ID does not decode.
func (l Layout) decodeError(id ID) error {
	var out C.flakeline_values
	var e C.flakeline_error
	raw := l.raw()
	return check(C.flakeline_decode_values(&raw, C.uint64_t(id), &out, &e), &e)
}

// DecodeMany decodes a column in one call. By default it fails at the first bad row.
func (l Layout) DecodeMany(ids []ID, options ...ColumnOption) (Columns, error) {
	count, named, raw := len(ids), slices.Collect(detailsOf(l.details).named.each), l.raw()
	if err := checkMemory(count * (8 + 4 + 4*len(named))); err != nil {
		return Columns{}, err
	}
	unixMS, sequence := make([]int64, count), make([]uint32, count)
	fields := make([]uint32, count*len(named))
	rows, err := withRows(count, options, func(rows *C.flakeline_rows, e *C.flakeline_error) C.flakeline_status {
		var length C.size_t
		return C.flakeline_decode_many(&raw, first[C.uint64_t](ids), C.size_t(count), rows,
			first[C.int64_t](unixMS), first[C.uint32_t](sequence),
			first[C.uint32_t](fields), C.size_t(len(fields)), &length, e)
	})
	if err != nil {
		return Columns{}, err
	}
	out := Columns{zeroNulls(unixMS, rows), zeroNulls(sequence, rows), map[string][]uint32{}, rows}
	for i, field := range named {
		out.Fields[field.Name] = zeroNulls(fields[i*count:][:count:count], rows)
	}
	return out, nil
}

// GuessLayouts lists each preset that dates an ID between its launch and now. An ID does not say
// which layout made it, so this never picks one.
func GuessLayouts(id ID, now time.Time) ([]Guess, error) { return GuessLayoutsMS(id, unixMS(now)) }

// GuessLayoutsMS is like [GuessLayouts], for Unix milliseconds.
func GuessLayoutsMS(id ID, now int64) ([]Guess, error) {
	raw, err := listOf(func(out *C.flakeline_guess, capacity C.size_t, length *C.size_t, e *C.flakeline_error) C.flakeline_status {
		return C.flakeline_guess_layouts(C.uint64_t(id), C.int64_t(now), out, capacity, length, e)
	})
	if err != nil {
		return nil, err
	}
	guesses := make([]Guess, len(raw))
	for i := range raw {
		preset := terminated(raw[i].preset[:])
		guesses[i] = Guess{preset, infallible(MustParseLayout(preset).Decode(id))}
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
func (p Parts) Sequence() uint64 {
	for field := range detailsOf(p.layout).sequence.each {
		return field.read(p.id)
	}
	return 0
}

// Field returns one of [Parts.Fields], and whether the layout has it.
func (p Parts) Field(name string) (uint64, bool) {
	for field := range detailsOf(p.layout).named.each {
		if field.Name == name {
			return field.read(p.id), true
		}
	}
	return 0, false
}

// Fields returns the fields other than time and sequence, in a new map.
func (p Parts) Fields() map[string]uint64 {
	fields := map[string]uint64{}
	for field := range detailsOf(p.layout).named.each {
		fields[field.Name] = field.read(p.id)
	}
	return fields
}

// String returns the same JSON as [Parts.MarshalJSON].
func (p Parts) String() string {
	// Written by hand to keep the layout's order. No name or value needs escaping.
	var fields []string
	for field := range detailsOf(p.layout).named.each {
		fields = append(fields, fmt.Sprintf("%q:%d", field.Name, field.read(p.id)))
	}
	return fmt.Sprintf(`{"id":"%d","unix_ms":%d,"timestamp":%q,"sequence":%d,"fields":{%s}}`,
		p.id, p.unixMS, p.Timestamp(), p.Sequence(), strings.Join(fields, ","))
}

// MarshalJSON writes the command line's shape: id, unix_ms, timestamp, sequence and fields.
func (p Parts) MarshalJSON() ([]byte, error) { return []byte(p.String()), nil }
