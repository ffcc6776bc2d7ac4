package flakeline

// #include "flakeline.h"
import "C"

import (
	"fmt"
	"runtime"
	"time"
)

// settings is what the options of one call have set.
type settings struct {
	tableSettings
	firstSlot, lastSlot     C.flakeline_optional
	fields                  []C.flakeline_field
	maxValueMS, toleranceMS C.flakeline_optional
	mark                    bool
	maxJump, maxOffsetMS    C.flakeline_optional
	startStamp              *C.flakeline_hybrid_stamp
	clock                   *ManualClock
	// err is the fault of an option that could not be used.
	err error
}

type anyOption interface{ apply(*settings) }

// option is behind every option. The interface that its constructor returns says which calls take
// it. It is a function, so printing one cannot show a URL's password.
type option func(*settings)

func (f option) apply(s *settings) { f(s) }

// choose applies options in order, and skips nil ones.
func choose[O anyOption](options []O) (*settings, error) {
	s := new(settings)
	for _, option := range options {
		if any(option) != nil {
			option.apply(s)
		}
	}
	return s, s.err
}

func some(value uint64) C.flakeline_optional {
	return C.flakeline_optional{value: C.uint64_t(value), set: true}
}

// milliseconds rounds a duration up, so that a short one does not become 0.
func milliseconds(name string, d time.Duration) (uint64, error) {
	if d < 0 {
		return 0, fmt.Errorf("%w (%s got the negative duration %v)", errorOf(C.FLAKELINE_ARGUMENT_INVALID), name, d)
	}
	return (uint64(d) + uint64(time.Millisecond) - 1) / uint64(time.Millisecond), nil
}

func withDuration[O anyOption](name string, d time.Duration, withMS func(uint64) O) option {
	ms, err := milliseconds(name, d)
	if err != nil {
		return func(s *settings) { s.err = err }
	}
	return withMS(ms).apply
}

// lendOptional is like lend, but nil is NULL.
func lendOptional(text *string, pinner *runtime.Pinner) (*C.char, C.size_t) {
	if text == nil {
		return nil, 0
	}
	return lend(*text, pinner), size(*text)
}

// lendClock gives C the manual clock for as long as it is pinned, or NULL for the system's.
func (s *settings) lendClock(pinner *runtime.Pinner) *C.flakeline_manual_clock {
	clock := s.clock.rawOrSystem()
	pinner.Pin(clock)
	return clock
}

func (s *settings) lendSlotsAndClock(raw *C.flakeline_id_options, pinner *runtime.Pinner) {
	raw.first_slot, raw.last_slot, raw.clock = s.firstSlot, s.lastSlot, s.lendClock(pinner)
	raw.fields, raw.field_count = first[C.flakeline_field](s.fields), C.size_t(len(s.fields))
	pinner.Pin(raw.fields)
}

// WithSlots leases only a slot from first to last, both included.
func WithSlots(first, last uint64) IDOption {
	return option(func(s *settings) { s.firstSlot, s.lastSlot = some(first), some(last) })
}

// WithFields leases only a slot in which these fields have these values.
func WithFields(fields map[string]uint64) IDOption {
	raw := appendFields(nil, fields)
	return option(func(s *settings) { s.fields = append(s.fields, raw...) })
}
