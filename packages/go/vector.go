package flakeline

/*
#cgo noescape flakeline_vector_get
#cgo nocallback flakeline_vector_get
#cgo noescape flakeline_vector_compare
#cgo nocallback flakeline_vector_compare
#include "flakeline.h"
*/
import "C"

import (
	"cmp"
	"encoding/json"
	"maps"
	"runtime"
	"slices"
	"strings"
)

// VectorClock is an immutable vector clock. Clocks compare with == and serve as map keys. A zero
// entry equals a missing one, and the zero value is the clock that has seen nothing.
type VectorClock struct {
	// json is canonical, except that the empty clock is "" so that it equals the zero value.
	json string
}

const emptyVector = "{}"

// buildVector makes a call that writes a clock.
func buildVector(guess int, call func(*storage, *C.flakeline_error) C.flakeline_status) (VectorClock, error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	text, err := withStorage(guess+1, &pinner, call)
	if err != nil || text == emptyVector {
		return VectorClock{}, err
	}
	// A copy, so that the clock does not keep the spare capacity.
	return VectorClock{strings.Clone(text)}, nil
}

// NewVectorClock returns the clock with these counters, by node.
func NewVectorClock(entries map[string]uint64) (VectorClock, error) {
	// Sorted, so that which fault is reported does not depend on the map's order.
	nodes := slices.Sorted(maps.Keys(entries))
	counters := make([]C.uint64_t, len(nodes))
	for i, node := range nodes {
		counters[i] = C.uint64_t(entries[node])
	}
	joined, offsets := pack(nodes)
	return buildVector(len(joined)+20*len(nodes), func(out *storage, e *C.flakeline_error) C.flakeline_status {
		return C.flakeline_vector_from_entries(chars(joined), size(joined), &offsets[0],
			first[C.uint64_t](counters), C.size_t(len(counters)), (*C.char)(out.data), out.capacity, &out.length, e)
	})
}

// ParseVectorClock reads a JSON object of counters. A repeated key is an error.
func ParseVectorClock(text string) (VectorClock, error) {
	return buildVector(len(text), func(out *storage, e *C.flakeline_error) C.flakeline_status {
		return C.flakeline_vector_parse(chars(text), size(text), (*C.char)(out.data), out.capacity, &out.length, e)
	})
}

// Get returns a node's counter, or 0.
func (v VectorClock) Get(node string) uint64 {
	var out C.uint64_t
	text := v.String()
	// This fails only for a name that is not UTF-8, which no clock holds.
	C.flakeline_vector_get(chars(text), size(text), chars(node), size(node), &out, nil)
	return uint64(out)
}

// Entries returns the counters above zero, by node, in a new map.
func (v VectorClock) Entries() map[string]uint64 {
	var entries map[string]uint64
	_ = json.Unmarshal([]byte(v.String()), &entries) // The text is canonical.
	return entries
}

// Increment returns the clock after one more event at a node.
func (v VectorClock) Increment(node string) (VectorClock, error) {
	text := v.String()
	return buildVector(len(text)+len(node)+8, func(out *storage, e *C.flakeline_error) C.flakeline_status {
		return C.flakeline_vector_increment(chars(text), size(text), chars(node), size(node),
			(*C.char)(out.data), out.capacity, &out.length, e)
	})
}

// Merge returns the clock that has seen everything either has.
func (v VectorClock) Merge(other VectorClock) (VectorClock, error) {
	a, b := v.String(), other.String()
	return buildVector(len(a)+len(b), func(out *storage, e *C.flakeline_error) C.flakeline_status {
		return C.flakeline_vector_merge(chars(a), size(a), chars(b), size(b),
			(*C.char)(out.data), out.capacity, &out.length, e)
	})
}

// Compare tells how v stands to other.
func (v VectorClock) Compare(other VectorClock) Causality {
	var out C.flakeline_causality
	a, b := v.String(), other.String()
	C.flakeline_vector_compare(chars(a), size(a), chars(b), size(b), &out, nil) // Both are canonical.
	return numberedCausality[out]
}

// String returns the canonical JSON: no spaces, no zero entries, keys sorted by their bytes.
func (v VectorClock) String() string { return cmp.Or(v.json, emptyVector) }

// MarshalJSON writes the canonical JSON.
func (v VectorClock) MarshalJSON() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalJSON reads what [ParseVectorClock] does. As usual, null changes nothing.
func (v *VectorClock) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	parsed, err := ParseVectorClock(borrow(data))
	return replace(v, parsed, err)
}
