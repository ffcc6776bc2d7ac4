package flakeline

/*
#include "flakeline.h"

extern void flakelineGoJobDone(uintptr_t handle);

// Go may not hold a handle as a pointer, so these convert it.

static inline void job_done(void *context) { flakelineGoJobDone((uintptr_t)context); }

static inline void when_done(const flakeline_job *job, uintptr_t handle) {
	flakeline_job_when_done(job, job_done, (void *)handle, NULL);
}
*/
import "C"

import (
	"context"
	"runtime"
	"runtime/cgo"
)

//export flakelineGoJobDone
func flakelineGoJobDone(raw C.uintptr_t) {
	handle := cgo.Handle(raw)
	close(handle.Value().(chan struct{}))
	handle.Delete()
}

// await starts a job even if ctx has ended, and waits for it while ctx lasts. It waits in Go,
// because waiting in C would hold a thread for each waiting goroutine.
func await(ctx context.Context, start func(**C.flakeline_job, *C.flakeline_error) C.flakeline_status) error {
	var job *C.flakeline_job
	var e C.flakeline_error
	if start(&job, &e) != ok {
		return newError(&e)
	}
	done := make(chan struct{})
	C.when_done(job, C.uintptr_t(cgo.NewHandle(done)))
	select {
	case <-done:
	case <-ctx.Done():
	}
	// If both have happened, the result wins: a token that was spent cannot be given back.
	select {
	case <-done:
		return check(C.flakeline_job_wait(job, &e), &e)
	default:
		C.flakeline_job_cancel(job)
		return ctx.Err()
	}
}

// awaitResult is like await, for a job with a result. Nobody wants that once ctx has ended, so
// then it starts nothing.
func awaitResult[T any](ctx context.Context, start func(*T, **C.flakeline_job, *C.flakeline_error) C.flakeline_status) (T, error) {
	var out T
	if err := ctx.Err(); err != nil {
		return out, err
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	pinner.Pin(&out)
	err := await(ctx, func(job **C.flakeline_job, e *C.flakeline_error) C.flakeline_status { return start(&out, job, e) })
	return out, err
}
