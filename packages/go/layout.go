package flakeline

/*
#cgo noescape flakeline_layout_format
#cgo nocallback flakeline_layout_format
#cgo noescape flakeline_layout_capacity
#cgo nocallback flakeline_layout_capacity
#cgo noescape flakeline_compose
#cgo nocallback flakeline_compose
#cgo noescape flakeline_bounds
#cgo nocallback flakeline_bounds
#include "flakeline.h"
*/
import "C"

import (
	"slices"
	"strings"
	"time"
	"unique"
)

// Layout says how an ID's bits are divided. Layouts compare with ==, and read and write their text
// in flags and configuration files. There is no default: the zero Layout fails with
// [ErrArgumentInvalid].
type Layout struct {
	// These are all that Decode reads, and few enough words to be passed in registers.
	lastID  ID
	epochMS int64
	ticks   struct{ lengthMS, shift uint32 }
	details unique.Handle[layoutDetails]
}

// layoutDetails is interned, so that layouts and parts are small and compare by value. Each use of
// a handle copies its value, so the large members are handles too.
type layoutDetails struct {
	raw unique.Handle[C.flakeline_layout]
	// all is every field, named those other than time and sequence, and sequence one or none.
	all, named, sequence fieldList
}

// fieldList is an interned linked list. The zero value is empty.
type fieldList struct{ head unique.Handle[fieldNode] }

type fieldNode struct {
	field Field
	rest  fieldList
}

func (list *fieldList) prepend(field Field) { list.head = unique.Make(fieldNode{field, *list}) }

func (list fieldList) each(yield func(Field) bool) {
	for list != (fieldList{}) && yield(list.head.Value().field) {
		list = list.head.Value().rest
	}
}

// detailsOf gives no fields for the handle of a zero Layout or zero Parts.
func detailsOf(handle unique.Handle[layoutDetails]) (details layoutDetails) {
	if handle != (unique.Handle[layoutDetails]{}) {
		details = handle.Value()
	}
	return details
}

// Field is a named run of bits in an ID.
type Field struct {
	// Name is the field's name.
	Name string `json:"name"`
	// Bits is its width.
	Bits int `json:"bits"`
	// Shift is how many bits lie below it.
	Shift int `json:"shift"`
}

// read serves every field but time. The masks spare Go its checks for a shift that is too large.
func (f Field) read(id ID) uint64 { return uint64(id) >> (f.Shift & 63) & (1<<(f.Bits&63) - 1) }

// Capacity is what a layout can hold.
type Capacity struct {
	// Slots is how many values the fields other than time, sequence and clock_sequence have together.
	Slots uint64
	// IDsPerTick is how many IDs one slot has in one tick.
	IDsPerTick uint64
	// ExpiresAtMS is the first Unix millisecond after the layout's life.
	ExpiresAtMS int64
	// JSSafeUntilMS is the first Unix millisecond whose IDs may not fit a JavaScript number.
	JSSafeUntilMS int64
}

// Range is a run of IDs, with both ends included.
type Range struct{ First, Last ID }

// ParseLayout reads a preset's name, such as "discord", or a layout's text, such as
// "epoch=2025-01-01T00:00:00Z,tick=1ms,time:41,worker:10,sequence:12".
func ParseLayout(text string) (Layout, error) {
	var raw C.flakeline_layout
	var info C.flakeline_layout_info
	var e C.flakeline_error
	if C.flakeline_layout_parse(chars(text), size(text), &raw, &e) != ok ||
		C.flakeline_layout_describe(&raw, &info, &e) != ok {
		return Layout{}, newError(&e)
	}
	details := layoutDetails{raw: unique.Make(raw)}
	for i, given := range slices.Backward(info.fields[:info.field_count]) {
		field := Field{terminated(given.name[:]), int(given.bits), int(given.shift)}
		details.all.prepend(field)
		if field.Name == "sequence" {
			details.sequence.prepend(field)
		} else if i > 0 {
			details.named.prepend(field)
		}
	}
	layout := Layout{lastID: ID(info.last_id), epochMS: int64(info.epoch_ms), details: unique.Make(details)}
	layout.ticks.lengthMS, layout.ticks.shift = uint32(info.tick_ms), uint32(info.fields[0].shift)
	return layout, nil
}

// raw is all zeros for the zero Layout, which C refuses.
func (l Layout) raw() C.flakeline_layout {
	if l == (Layout{}) {
		return C.flakeline_layout{}
	}
	return l.details.Value().raw.Value()
}

// Presets returns the names of the well-known layouts, which [ParseLayout] reads.
func Presets() []string {
	var names []string
	presets := infallible(listOf(func(out *C.flakeline_preset, capacity C.size_t, length *C.size_t, e *C.flakeline_error) C.flakeline_status {
		return C.flakeline_presets(out, capacity, length, e)
	}))
	for _, preset := range presets {
		names = append(names, terminated(preset.name[:]))
	}
	return names
}

// MustParseLayout is like [ParseLayout] but panics, for a layout written in the source.
func MustParseLayout(text string) Layout {
	layout, err := ParseLayout(text)
	if err != nil {
		panic(err)
	}
	return layout
}

// Epoch returns the time of tick 0, in UTC.
func (l Layout) Epoch() time.Time { return utc(l.epochMS) }

// EpochMS is like [Layout.Epoch], for Unix milliseconds.
func (l Layout) EpochMS() int64 { return l.epochMS }

// Tick returns the length of one tick.
func (l Layout) Tick() time.Duration { return time.Duration(l.ticks.lengthMS) * time.Millisecond }

// TickMS is like [Layout.Tick], in milliseconds.
func (l Layout) TickMS() uint64 { return uint64(l.ticks.lengthMS) }

// Fields returns every field, from the most significant, in a new slice. The first is time.
func (l Layout) Fields() []Field { return slices.Collect(detailsOf(l.details).all.each) }

// String returns the canonical text, or "" for the zero Layout.
func (l Layout) String() string {
	text, _ := l.MarshalText()
	return string(text)
}

// MarshalText writes the canonical text: always expanded, with the tick in milliseconds.
func (l Layout) MarshalText() ([]byte, error) {
	var out [C.FLAKELINE_LAYOUT_TEXT_SIZE]C.char
	var length C.size_t
	var e C.flakeline_error
	raw := l.raw()
	status := C.flakeline_layout_format(&raw, &out[0], C.size_t(len(out)), &length, &e)
	return slices.Clone(view(out[:length])), check(status, &e)
}

// UnmarshalText reads what [ParseLayout] does.
func (l *Layout) UnmarshalText(text []byte) error {
	parsed, err := ParseLayout(string(text))
	return replace(l, parsed, err)
}

// Capacity tells how many slots and IDs the layout has, and how long it lasts. The zero Layout
// has none.
func (l Layout) Capacity() Capacity {
	var out C.flakeline_capacity
	raw := l.raw()
	C.flakeline_layout_capacity(&raw, &out, nil)
	return Capacity{
		Slots:         uint64(out.slots),
		IDsPerTick:    uint64(out.ids_per_tick),
		ExpiresAtMS:   int64(out.expires_at_ms),
		JSSafeUntilMS: int64(out.js_safe_until_ms),
	}
}

// Compose builds the ID of a time, floored to the tick. Give every field but time and sequence.
func (l Layout) Compose(t time.Time, sequence uint64, fields map[string]uint64) (ID, error) {
	return l.ComposeMS(unixMS(t), sequence, fields)
}

// ComposeMS is like [Layout.Compose], for Unix milliseconds.
func (l Layout) ComposeMS(unixMS int64, sequence uint64, fields map[string]uint64) (ID, error) {
	given := appendFields(make([]C.flakeline_field, 0, C.FLAKELINE_MAX_FIELDS), fields)
	var out C.uint64_t
	var e C.flakeline_error
	raw := l.raw()
	status := C.flakeline_compose(&raw, C.int64_t(unixMS), C.uint64_t(sequence),
		first[C.flakeline_field](given), C.size_t(len(given)), &out, &e)
	return ID(out), check(status, &e)
}

func appendFields(raw []C.flakeline_field, fields map[string]uint64) []C.flakeline_field {
	// Sorted, so that which fault is reported does not depend on the map's order.
	names := make([]string, 0, C.FLAKELINE_MAX_FIELDS)
	for name := range fields {
		names = append(names, name)
	}
	slices.Sort(names)
	for _, name := range names {
		field := C.flakeline_field{value: C.uint64_t(fields[name])}
		// A name that cannot cross whole stays empty, which no layout knows.
		if len(name) < len(field.name) && !strings.Contains(name, "\x00") {
			copy(view(field.name[:]), name)
		}
		raw = append(raw, field)
	}
	return raw
}

// Bounds finds the IDs whose time is in [start, end), up to 2^63-1 so that they fit a BIGINT.
// The range is nil if there are none.
func (l Layout) Bounds(start, end time.Time) (*Range, error) {
	return l.bounds(unixMS(start), unixMS(end), false)
}

// BoundsMS is like [Layout.Bounds], for Unix milliseconds.
func (l Layout) BoundsMS(start, end int64) (*Range, error) { return l.bounds(start, end, false) }

// BoundsUnsigned is like [Layout.Bounds], up to 2^64-1.
func (l Layout) BoundsUnsigned(start, end time.Time) (*Range, error) {
	return l.bounds(unixMS(start), unixMS(end), true)
}

// BoundsUnsignedMS is like [Layout.BoundsUnsigned], for Unix milliseconds.
func (l Layout) BoundsUnsignedMS(start, end int64) (*Range, error) {
	return l.bounds(start, end, true)
}

func (l Layout) bounds(start, end int64, unsigned bool) (*Range, error) {
	var out C.flakeline_range
	var e C.flakeline_error
	raw := l.raw()
	status := C.flakeline_bounds(&raw, C.int64_t(start), C.int64_t(end), C.bool(unsigned), &out, &e)
	if status != ok || out.empty {
		return nil, check(status, &e)
	}
	return &Range{ID(out.first), ID(out.last)}, nil
}
