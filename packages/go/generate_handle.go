package flakeline

/*
#cgo noescape flakeline_generator_poll
#cgo nocallback flakeline_generator_poll
#cgo noescape flakeline_generator_wait
#cgo nocallback flakeline_generator_wait
#cgo noescape flakeline_check_take
#cgo nocallback flakeline_check_take
#include "flakeline.h"
*/
import "C"

import (
	"context"
	"runtime"
	"time"
)

// resources is what a generator needs released.
type resources struct {
	raw *C.flakeline_generator
	// pinner holds the manual clock, which C reads until raw is freed, from its own thread too.
	pinner runtime.Pinner
}

// release may block for one store timeout.
func (r *resources) release() {
	C.flakeline_generator_free(r.raw)
	r.pinner.Unpin()
}

// handle is a C generator.
type handle owned[*C.flakeline_generator]

// open makes a generator with create, and waits until it can issue.
func open(ctx context.Context, create func(*resources) error) (handle, error) {
	if err := ctx.Err(); err != nil {
		return handle{}, err
	}
	r := new(resources)
	err := create(r)
	h := handle{raw: r.raw}
	if err == nil {
		err = h.fill(ctx, nil, 0)
	}
	if err != nil {
		released := make(chan struct{})
		go func() { r.release(); close(released) }()
		select {
		case <-released:
		case <-ctx.Done():
		}
		return handle{}, err
	}
	// Cleanups may share one goroutine, which a silent store must not hold up.
	return handle(own(r.raw, func(*C.flakeline_generator) { go r.release() })), nil
}

// fill polls until out is full.
func (h *handle) fill(ctx context.Context, out *C.uint64_t, count int) error {
	defer runtime.KeepAlive(h)
	var pending C.flakeline_pending
	var e C.flakeline_error
	for {
		if C.flakeline_generator_poll(h.raw, &pending, out, C.size_t(count), &e) != ok {
			return newError(&e)
		}
		switch pause := time.Duration(pending.pause_ns); {
		case pause == 0:
			return nil
		case pause < time.Millisecond:
			// Go's timers may round this up to a millisecond, and so miss a whole tick.
			C.flakeline_generator_wait(h.raw, &pending, nil)
		default:
			// Waiting in C would hold a thread for each waiting goroutine.
			select {
			case <-time.After(pause):
			case <-ctx.Done():
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
}

func (h *handle) next(ctx context.Context) (uint64, error) {
	var out C.uint64_t
	if err := h.fill(ctx, &out, 1); err != nil {
		return 0, err
	}
	return uint64(out), nil
}

func take[T ~uint64](ctx context.Context, h *handle, count int) ([]T, error) {
	if err := checkTake(count); err != nil {
		return nil, err
	}
	if err := checkMemory(count * 8); err != nil {
		return nil, err
	}
	values := make([]T, count)
	if err := h.fill(ctx, first[C.uint64_t](values), count); err != nil {
		return nil, err
	}
	return values, nil
}

// checkTake refuses a negative count as well, which converts to one above the limit.
func checkTake(count int) error {
	var e C.flakeline_error
	return check(C.flakeline_check_take(C.uint64_t(count), &e), &e)
}

func (h *handle) close() error {
	defer runtime.KeepAlive(h)
	var e C.flakeline_error
	return check(C.flakeline_generator_close(h.raw, &e), &e)
}
