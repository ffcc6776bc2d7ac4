package flakeline

/*
#cgo noescape flakeline_now
#cgo nocallback flakeline_now
#cgo noescape flakeline_manual_clock_set
#cgo nocallback flakeline_manual_clock_set
#cgo noescape flakeline_manual_clock_advance
#cgo nocallback flakeline_manual_clock_advance
#include "flakeline.h"
*/
import "C"

import (
	"sync/atomic"
	"time"
)

// ManualClock is a clock for tests, which moves only when told to. It is safe for concurrent use.
// The zero value reads 1970-01-01T00:00:00Z.
type ManualClock struct {
	readings atomic.Pointer[C.flakeline_manual_clock]
}

// raw is an allocation of its own. cgo lets C keep only an object that is pinned and points to
// nothing unpinned, which a struct that has the clock as a field need not be.
func (c *ManualClock) raw() *C.flakeline_manual_clock {
	if c.readings.Load() == nil {
		c.readings.CompareAndSwap(nil, new(C.flakeline_manual_clock))
	}
	return c.readings.Load()
}

// rawOrSystem is like raw, but gives NULL, the system's clock, for nil.
func (c *ManualClock) rawOrSystem() *C.flakeline_manual_clock {
	if c == nil {
		return nil
	}
	return c.raw()
}

// NewManualClock returns a clock that reads t.
func NewManualClock(t time.Time) *ManualClock { return NewManualClockMS(unixMS(t)) }

// NewManualClockMS is like [NewManualClock], for Unix milliseconds.
func NewManualClockMS(unixMS int64) *ManualClock {
	c := new(ManualClock)
	c.SetMS(unixMS)
	return c
}

// Now reads the wall clock, in UTC.
func (c *ManualClock) Now() time.Time { return utc(c.NowMS()) }

// NowMS is like [ManualClock.Now], for Unix milliseconds.
func (c *ManualClock) NowMS() int64 {
	var out C.int64_t
	C.flakeline_now(c.raw(), &out, nil)
	return int64(out)
}

// Set steps the wall clock alone, either way.
func (c *ManualClock) Set(t time.Time) { c.SetMS(unixMS(t)) }

// SetMS is like [ManualClock.Set], for Unix milliseconds.
func (c *ManualClock) SetMS(unixMS int64) {
	C.flakeline_manual_clock_set(c.raw(), C.int64_t(unixMS), nil)
}

// Advance lets time pass on the wall clock and the monotonic clock. Parts of a millisecond add
// up. A negative duration is refused.
func (c *ManualClock) Advance(by time.Duration) error {
	var e C.flakeline_error
	return check(C.flakeline_manual_clock_advance(c.raw(), C.int64_t(by), &e), &e)
}

// ClockOption replaces the system's clock in a generator, a hybrid clock or a stage.
// Make one with [WithClock].
type ClockOption struct{ clock *ManualClock }

func (c ClockOption) apply(s *settings) { s.clock = c.clock }
func (ClockOption) forID()              {}
func (ClockOption) forHybrid()          {}
func (ClockOption) forStage()           {}

// WithClock reads a manual clock instead of the system's. Nil keeps the system's.
func WithClock(clock *ManualClock) ClockOption { return ClockOption{clock} }
