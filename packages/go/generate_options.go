package flakeline

// #include "flakeline.h"
import "C"

import "runtime"

// OnRollback is what a generator does when the wall clock steps back by more than it will wait.
type OnRollback string

// The rollback policies.
const (
	// RollbackRefuse fails with [ErrClockRollback] and the distance, until the clock has caught up.
	RollbackRefuse OnRollback = "refuse"
	// RollbackHold counts on from the last tick, ahead of the clock.
	RollbackHold OnRollback = "hold"
	// RollbackSwitch moves to another clock_sequence value, or another slot, whose ceiling is
	// behind the clock.
	RollbackSwitch OnRollback = "switch"
)

// IDOption is an option of [OpenIDGenerator]. [WithClock] and each [StoreOption] are among them.
type IDOption interface{ applyID(*idOptions) }

// SegmentOption is an option of [OpenSegmentGenerator]. Each [StoreOption] is among them.
type SegmentOption interface{ applySegment(*segmentOptions) }

// StoreOption is an option of both generators: [WithStore] or [WithTimeoutMS].
type StoreOption interface {
	IDOption
	SegmentOption
}

type storeOptions struct {
	url     *string
	timeout C.flakeline_optional
}

type idOptions struct {
	raw        C.flakeline_id_options
	store      storeOptions
	pool       *string
	fields     []C.flakeline_field
	onRollback *OnRollback
	manual     *ManualClock
}

type segmentOptions struct {
	raw   C.flakeline_segment_options
	store storeOptions
}

// Options are functions, so printing one cannot show a URL's password.
type (
	idOption      func(*idOptions)
	segmentOption func(*segmentOptions)
	storeOption   func(*storeOptions)
)

func (f idOption) applyID(o *idOptions)                { f(o) }
func (f storeOption) applyID(o *idOptions)             { f(&o.store) }
func (c ClockOption) applyID(o *idOptions)             { o.manual = c.clock }
func (f segmentOption) applySegment(o *segmentOptions) { f(o) }
func (f storeOption) applySegment(o *segmentOptions)   { f(&o.store) }

func some(value uint64) C.flakeline_optional {
	return C.flakeline_optional{value: C.uint64_t(value), set: true}
}

// pinned lends optional text to C from inside a struct. Empty text is not NULL, which means absent.
func pinned(text *string, pinner *runtime.Pinner) (*C.char, C.size_t) {
	if text == nil {
		return nil, 0
	}
	return lend(*text, pinner), size(*text)
}

func idOptionsFrom(options []IDOption, pinner *runtime.Pinner, e *C.flakeline_error) (C.flakeline_id_options, C.flakeline_status) {
	var o idOptions
	for _, option := range options {
		if option != nil {
			option.applyID(&o)
		}
	}
	o.raw.size, o.raw.timeout_ms = C.sizeof_flakeline_id_options, o.store.timeout
	o.raw.store, o.raw.store_length = pinned(o.store.url, pinner)
	o.raw.pool, o.raw.pool_length = pinned(o.pool, pinner)
	if len(o.fields) > 0 {
		o.raw.fields, o.raw.field_count = &o.fields[0], C.size_t(len(o.fields))
		pinner.Pin(o.raw.fields)
	}
	if o.manual != nil {
		o.raw.clock = o.manual.raw()
		pinner.Pin(o.raw.clock)
	}
	var status C.flakeline_status
	if o.onRollback != nil {
		name := string(*o.onRollback)
		status = C.flakeline_on_rollback_parse(chars(name), size(name), &o.raw.on_rollback, e)
	}
	return o.raw, status
}

func segmentOptionsFrom(options []SegmentOption, pinner *runtime.Pinner) C.flakeline_segment_options {
	var o segmentOptions
	for _, option := range options {
		if option != nil {
			option.applySegment(&o)
		}
	}
	o.raw.size, o.raw.timeout_ms = C.sizeof_flakeline_segment_options, o.store.timeout
	o.raw.store, o.raw.store_length = pinned(o.store.url, pinner)
	return o.raw
}

// WithStore sets the store's URL. The default is the variable FLAKELINE_STORE. With neither, only
// [WithSlot] opens, on files in the user's state folder.
func WithStore(url string) StoreOption {
	return storeOption(func(o *storeOptions) { o.url = &url })
}

// WithTimeoutMS limits one connection attempt or request. The default is 3,000.
func WithTimeoutMS(ms uint64) StoreOption {
	return storeOption(func(o *storeOptions) { o.timeout = some(ms) })
}

// WithPool names the pool. By default all layouts that can make the same IDs share one pool.
func WithPool(name string) IDOption {
	return idOption(func(o *idOptions) { o.pool = &name })
}

// WithSlot leases only this slot. A file store needs this, [WithSlots] or [WithFields].
func WithSlot(slot uint64) IDOption {
	return idOption(func(o *idOptions) { o.raw.slot = some(slot) })
}

// WithSlots leases only a slot from first to last, both included.
func WithSlots(first, last uint64) IDOption {
	return idOption(func(o *idOptions) { o.raw.first_slot, o.raw.last_slot = some(first), some(last) })
}

// WithFields leases only a slot in which these fields have these values.
func WithFields(fields map[string]uint64) IDOption {
	raw := appendFields(nil, fields)
	return idOption(func(o *idOptions) { o.fields = append(o.fields, raw...) })
}

// WithOnRollback says what to do when the clock steps back by more than [WithMaxWaitMS] allows.
// The default is [RollbackRefuse].
func WithOnRollback(policy OnRollback) IDOption {
	return idOption(func(o *idOptions) { o.onRollback = &policy })
}

// WithMaxWaitMS sets the largest step back that is simply waited out. The default is 5.
func WithMaxWaitMS(ms uint64) IDOption {
	return idOption(func(o *idOptions) { o.raw.max_wait_ms = some(ms) })
}

// LeadOption is an option of both an [IDGenerator] and a [HybridClock]: [WithMaxLeadMS].
type LeadOption uint64

func (ms LeadOption) applyID(o *idOptions) { o.raw.max_lead_ms = some(uint64(ms)) }

// WithMaxLeadMS sets how far ahead of the wall clock [RollbackHold] may count, or a [HybridClock]
// may be and still make stamps. The default is 60,000, or a hybrid clock's maximum offset if that
// is more.
func WithMaxLeadMS(ms uint64) LeadOption { return LeadOption(ms) }

// WithMaxSkewMS sets how far ahead of the store's clock the wall clock may be. The default is
// 60,000.
func WithMaxSkewMS(ms uint64) IDOption {
	return idOption(func(o *idOptions) { o.raw.max_skew_ms = some(ms) })
}

// WithWindowMS sets how far ahead each renewal reserves: 10,000 by default, or 2,000 for files.
func WithWindowMS(ms uint64) IDOption {
	return idOption(func(o *idOptions) { o.raw.window_ms = some(ms) })
}

// WithLeaseMS sets how long a server keeps the slot of a holder that has gone silent. The default
// is 20,000.
func WithLeaseMS(ms uint64) IDOption {
	return idOption(func(o *idOptions) { o.raw.lease_ms = some(ms) })
}

// WithOpenTimeoutMS sets how long to wait for a slot and its floor. The default is the lease, the
// window and a tick.
func WithOpenTimeoutMS(ms uint64) IDOption {
	return idOption(func(o *idOptions) { o.raw.open_timeout_ms = some(ms) })
}

// WithSegmentStart keeps every number at or above start. It raises a counter and never lowers
// one. The default is 1.
func WithSegmentStart(start uint64) SegmentOption {
	return segmentOption(func(o *segmentOptions) { o.raw.start = some(start) })
}

// WithStep sets the first and smallest size of a block. The default is 1,000.
func WithStep(step uint64) SegmentOption {
	return segmentOption(func(o *segmentOptions) { o.raw.step = some(step) })
}

// WithMaxStep sets the size up to which blocks grow with the rate. The default is 1,000,000.
func WithMaxStep(step uint64) SegmentOption {
	return segmentOption(func(o *segmentOptions) { o.raw.max_step = some(step) })
}
