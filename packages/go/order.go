package flakeline

/*
#cgo noescape flakeline_lifecycle_check
#cgo nocallback flakeline_lifecycle_check
#cgo noescape flakeline_check_version
#cgo nocallback flakeline_check_version
#cgo noescape flakeline_partition
#cgo nocallback flakeline_partition
#cgo noescape flakeline_idempotency_key
#cgo nocallback flakeline_idempotency_key
#include "flakeline.h"
*/
import "C"

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"unsafe"
)

// Lifecycle is an entity's states, and which may directly follow which. It is immutable, and
// compares with ==. The zero value has no states, and fails with [ErrArgumentInvalid].
type Lifecycle struct{ table string }

// NewLifecycle takes each state's direct successors. A final state needs no entry. There may be no
// cycle, and at most 256 states.
func NewLifecycle(edges map[string][]string) (Lifecycle, error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	// Sorted, so that which fault is reported does not depend on the map's order.
	names := slices.Sorted(maps.Keys(edges))
	states := make([]C.flakeline_state, len(names))
	for i, name := range lendAll(names, &pinner) {
		next := lendAll(edges[names[i]], &pinner)
		states[i] = C.flakeline_state{name: name, next: unsafe.SliceData(next), next_count: C.size_t(len(next))}
	}
	table, err := withStorage(256, &pinner, func(out *storage, e *C.flakeline_error) C.flakeline_status {
		return C.flakeline_lifecycle_init(unsafe.SliceData(states), C.size_t(len(states)),
			out.data, out.capacity, &out.length, e)
	})
	return Lifecycle{table}, err
}

// MustNewLifecycle is like [NewLifecycle] but panics on an error. It suits package-level variables.
func MustNewLifecycle(edges map[string][]string) Lifecycle {
	lifecycle, err := NewLifecycle(edges)
	if err != nil {
		panic(err)
	}
	return lifecycle
}

// Check judges an event by its state. current is nil before any event has been applied, which
// precedes the roots. A state that the lifecycle lacks is [ErrStateUnknown].
func (l Lifecycle) Check(current *string, incoming string) (Verdict, error) {
	var from *C.char
	var fromSize C.size_t
	if current != nil {
		// An empty string's pointer may be NULL, which would mean no state.
		from, fromSize = chars(cmp.Or(*current, "\x00")), size(*current)
	}
	var out C.flakeline_verdict
	var e C.flakeline_error
	table := unsafe.Pointer(chars(l.table))
	status := C.flakeline_lifecycle_check(table, size(l.table), from, fromSize, chars(incoming), size(incoming), &out, &e)
	return numberedVerdict[out], check(status, &e)
}

// CheckVersion judges an event by a counter that each key raises by one, from 1. current is nil
// before any event has been applied.
func CheckVersion(current *uint64, incoming uint64) Verdict {
	return CheckVersionFrom(current, incoming, 1)
}

// CheckVersionFrom is like [CheckVersion], for a counter that starts at first.
func CheckVersionFrom(current *uint64, incoming, first uint64) Verdict {
	var out C.flakeline_verdict
	// This fails only for a bad pointer.
	C.flakeline_check_version((*C.uint64_t)(current), C.uint64_t(incoming), C.uint64_t(first), &out, nil)
	return numberedVerdict[out]
}

// IdempotencyKey returns the UUID that these parts give in every language. A part is a string, a
// []byte, a non-negative integer, a type defined as one of those (such as [ID]), or a *big.Int. An
// integer counts as its decimal text. Any other type is [ErrArgumentInvalid].
func IdempotencyKey(parts ...any) (string, error) {
	texts := make([]string, len(parts))
	for i, part := range parts {
		var err error
		if texts[i], err = keyPart(part); err != nil {
			return "", err
		}
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	var out [C.FLAKELINE_IDEMPOTENCY_KEY_SIZE]C.char
	var length C.size_t
	var e C.flakeline_error
	given := unsafe.SliceData(lendAll(texts, &pinner))
	status := C.flakeline_idempotency_key(given, C.size_t(len(texts)), &out[0], C.size_t(len(out)), &length, &e)
	return string(view(out[:length])), check(status, &e)
}

func keyPart(part any) (string, error) {
	large, _ := part.(*big.Int)
	switch value := reflect.ValueOf(part); {
	case value.Kind() == reflect.String:
		return value.String(), nil
	case value.Kind() == reflect.Slice && value.Type().Elem().Kind() == reflect.Uint8:
		return borrow(value.Bytes()), nil
	case value.CanInt() && value.Int() < 0, large != nil && large.Sign() < 0:
		return "", errorOf(C.FLAKELINE_KEY_PART_NEGATIVE)
	case value.CanInt():
		return strconv.FormatInt(value.Int(), 10), nil
	case value.CanUint():
		return strconv.FormatUint(value.Uint(), 10), nil
	case large != nil:
		return large.String(), nil
	}
	return "", fmt.Errorf("%w (a key's part is a string, a []byte or an integer, not %T)",
		errorOf(C.FLAKELINE_ARGUMENT_INVALID), part)
}

// Partition returns the partition that a producer puts key in, for a count from 1 to 2^31-1. A nil
// slice is a null key, which producers do not hash, so it is [ErrArgumentInvalid].
func Partition[T string | []byte](key T, count int, partitioner Partitioner) (int, error) {
	if bytes, isSlice := any(key).([]byte); isSlice && bytes == nil {
		return 0, fmt.Errorf("%w (a nil key has no fixed partition)", errorOf(C.FLAKELINE_ARGUMENT_INVALID))
	}
	return partition(borrow(key), count, partitioner)
}

func partition(key string, count int, partitioner Partitioner) (int, error) {
	var out C.uint32_t
	var e C.flakeline_error
	data := unsafe.Pointer(chars(key))
	// A negative count becomes one that is too large.
	status := C.flakeline_partition(data, size(key), C.uint64_t(count), C.flakeline_partitioner(partitioner), &out, &e)
	return int(out), check(status, &e)
}
