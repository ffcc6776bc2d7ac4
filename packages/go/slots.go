package flakeline

// #include "flakeline.h"
import "C"

import (
	"context"
	"runtime"
	"slices"
	"time"
	"unsafe"
)

// SlotStatus is one record of a pool.
type SlotStatus struct {
	// Slot is the slot.
	Slot uint64
	// ClockSequence is the clock_sequence value, or 0 if the layout has no such field. Each value
	// has its own record.
	ClockSequence uint64
	// Holder is the host and process that hold the slot, or nil if it is free.
	Holder *string
	// ExpiresAt is when the lease runs out, by the store's clock, or nil. A file's lock lasts as
	// long as its process.
	ExpiresAt *time.Time
	// Ceiling is a time that no ID of this slot is after, or nil.
	Ceiling *time.Time
	// Damage is why the record cannot be read, or nil. Generators leave such a slot alone.
	Damage *Error
}

// slotsGuess is storage for about a thousand slots. With more, the store is asked twice.
const slotsGuess = 128 << 10

// ListSlots lists every slot that has been used. Its options are [WithStore], [WithPool] and
// [WithTimeout], so a generator's own options serve.
func ListSlots(ctx context.Context, layout Layout, options ...IDOption) ([]SlotStatus, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	var slots []SlotStatus
	done, options := make(chan error, 1), slices.Clone(options)
	go func() {
		var err error
		slots, err = listSlots(layout, options)
		done <- err
	}()
	select {
	case err := <-done:
		return slots, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func listSlots(layout Layout, options []IDOption) ([]SlotStatus, error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	chosen, err := rawIDOptions(options, &pinner)
	if err != nil {
		return nil, err
	}
	var list C.flakeline_slots
	raw := layout.raw()
	_, err = withStorage(slotsGuess, &pinner, func(out *storage, e *C.flakeline_error) C.flakeline_status {
		return C.flakeline_list_slots(&raw, chosen, &list, out.data, out.capacity, &out.length, e)
	})
	if err != nil {
		return nil, err
	}
	slots := make([]SlotStatus, list.count)
	for i, item := range unsafe.Slice(list.items, list.count) {
		slots[i] = SlotStatus{
			Slot:          uint64(item.slot),
			ClockSequence: uint64(item.clock_sequence),
			ExpiresAt:     optionalTime(item.expires_at),
			Ceiling:       optionalTime(item.ceiling),
		}
		if item.holder != nil {
			holder := C.GoString(item.holder)
			slots[i].Holder = &holder
		}
		if item.damage != ok {
			slots[i].Damage = describe(item.damage)
			slots[i].Damage.Message = C.GoString(item.damage_message)
		}
	}
	return slots, nil
}
