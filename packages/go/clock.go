package flakeline

/*
#cgo noescape flakeline_lamport_tick
#cgo nocallback flakeline_lamport_tick
#cgo noescape flakeline_lamport_observe
#cgo nocallback flakeline_lamport_observe
#cgo noescape flakeline_hybrid_tick
#cgo nocallback flakeline_hybrid_tick
#cgo noescape flakeline_hybrid_observe
#cgo nocallback flakeline_hybrid_observe
#include "flakeline.h"
*/
import "C"

import (
	"runtime"
	"time"
)

// noCopy makes go vet report a copied clock, which would repeat the original's stamps.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}

// LamportClock is a Lamport clock. It is safe for concurrent use. The zero value has no node, and
// fails with [ErrArgumentInvalid].
type LamportClock struct {
	_    noCopy
	raw  C.flakeline_lamport_clock
	node string
}

// LamportOption is an option of a [LamportClock]: [WithMaxJump].
type LamportOption interface {
	anyOption
	forLamport()
}

func (option) forLamport() {}

// WithMaxJump sets how far ahead of the clock's counter a remote one may be. The default is 2^48.
func WithMaxJump(jump uint64) LamportOption {
	return option(func(s *settings) { s.maxJump = some(jump) })
}

// NewLamportClock returns a clock for a node, whose name is 1 to 255 bytes of UTF-8.
func NewLamportClock(node string, options ...LamportOption) (*LamportClock, error) {
	return newLamportClock(node, nil, options)
}

// ResumeLamportClock is like [NewLamportClock], but every stamp will come after start.
func ResumeLamportClock(node string, start LamportStamp, options ...LamportOption) (*LamportClock, error) {
	raw := start.raw()
	return newLamportClock(node, &raw, options)
}

func newLamportClock(node string, start *C.flakeline_lamport_stamp, options []LamportOption) (*LamportClock, error) {
	s, err := choose(options)
	if err != nil {
		return nil, err
	}
	chosen := C.flakeline_lamport_options{size: C.sizeof_flakeline_lamport_options, start: start, max_jump: s.maxJump}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	pinner.Pin(start)
	c := &LamportClock{node: node}
	var e C.flakeline_error
	if C.flakeline_lamport_init_with(chars(node), size(node), &chosen, &c.raw, &e) != ok {
		return nil, newError(&e)
	}
	return c, nil
}

// Tick stamps a local event.
func (c *LamportClock) Tick() (LamportStamp, error) {
	var out C.flakeline_lamport_stamp
	var e C.flakeline_error
	if C.flakeline_lamport_tick(&c.raw, &out, &e) != ok {
		return LamportStamp{}, newError(&e)
	}
	return LamportStamp{uint64(out.counter), c.node}, nil
}

// Observe stamps the receipt of another clock's stamp. One that is too far ahead is refused with
// [ErrStampJumpTooLarge] and changes nothing.
func (c *LamportClock) Observe(remote LamportStamp) (LamportStamp, error) {
	stamp := remote.raw()
	var e C.flakeline_error
	if C.flakeline_lamport_observe(&c.raw, &stamp, &stamp, &e) != ok {
		return LamportStamp{}, newError(&e)
	}
	return LamportStamp{uint64(stamp.counter), c.node}, nil
}

// HybridClock is a hybrid logical clock. It is safe for concurrent use. The zero value has no
// node, and fails with [ErrArgumentInvalid].
type HybridClock struct {
	_      noCopy
	raw    C.flakeline_hybrid_clock
	node   string
	manual *ManualClock
}

// HybridOption is an option of [NewHybridClock]: [WithMaxOffset], [WithMaxLead], [WithStart] or
// [WithClock].
type HybridOption interface {
	anyOption
	forHybrid()
}

func (option) forHybrid() {}

// WithMaxOffsetMS sets how far ahead of the wall clock a remote stamp may be. The default is 500.
func WithMaxOffsetMS(ms uint64) HybridOption {
	return option(func(s *settings) { s.maxOffsetMS = some(ms) })
}

// WithMaxOffset is like [WithMaxOffsetMS], for a duration.
func WithMaxOffset(d time.Duration) HybridOption {
	return withDuration("WithMaxOffset", d, WithMaxOffsetMS)
}

// WithStart makes every stamp come after start, such as the last one before a restart.
func WithStart(start HybridStamp) HybridOption {
	raw := start.raw()
	return option(func(s *settings) { s.startStamp = &raw })
}

// NewHybridClock returns a clock for a node, whose name is 1 to 255 bytes of UTF-8.
func NewHybridClock(node string, options ...HybridOption) (*HybridClock, error) {
	s, err := choose(options)
	if err != nil {
		return nil, err
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	pinner.Pin(s.startStamp)
	chosen := C.flakeline_hybrid_options{
		size:           C.sizeof_flakeline_hybrid_options,
		has_max_offset: s.maxOffsetMS.set,
		max_offset_ms:  s.maxOffsetMS.value,
		max_lead_ms:    s.maxLeadMS,
		start:          s.startStamp,
		clock:          s.lendClock(&pinner),
	}
	c := &HybridClock{node: node, manual: s.clock}
	var e C.flakeline_error
	if C.flakeline_hybrid_init(chars(node), size(node), &chosen, &c.raw, &e) != ok {
		return nil, newError(&e)
	}
	return c, nil
}

// Tick stamps a local event.
func (c *HybridClock) Tick() (HybridStamp, error) { return c.step(nil) }

// Observe stamps the receipt of another clock's stamp. One that is too far ahead is refused with
// [ErrStampTooFarAhead] and changes nothing.
func (c *HybridClock) Observe(remote HybridStamp) (HybridStamp, error) {
	raw := remote.raw()
	return c.step(&raw)
}

func (c *HybridClock) step(remote *C.flakeline_hybrid_stamp) (HybridStamp, error) {
	if c.manual != nil {
		// c.raw points to the manual clock, and C follows that pointer only during a call.
		var pinner runtime.Pinner
		defer pinner.Unpin()
		pinner.Pin(c.manual.raw())
	}
	var out C.flakeline_hybrid_stamp
	var e C.flakeline_error
	var status C.flakeline_status
	if remote == nil {
		status = C.flakeline_hybrid_tick(&c.raw, &out, &e)
	} else {
		status = C.flakeline_hybrid_observe(&c.raw, remote, &out, &e)
	}
	if status != ok {
		return HybridStamp{}, newError(&e)
	}
	return HybridStamp{int64(out.unix_ms), uint16(out.counter), c.node}, nil
}
