package flakeline

// #include "flakeline.h"
import "C"

import (
	"context"
	"runtime"
	"unsafe"
)

// Lock is a lock that is renewed in the background, until it is unlocked or its [Claims] are
// closed. It is not re-entrant. Get one from [Claims.Lock].
//
// A paused process can act after its lease has ended, so guard each write with [Lock.Fence].
type Lock struct {
	handle owned[*C.flakeline_lock]
	claims *Claims
}

// Lock takes the lock with this name, of 1 to 255 bytes, or fails with [ErrLockBusy] after
// [WithWait]. The context applies to taking it alone.
func (c *Claims) Lock(ctx context.Context, name string, options ...LockOption) (*Lock, error) {
	defer runtime.KeepAlive(c)
	chosen, err := rawLockOptions(options)
	if err != nil {
		return nil, err
	}
	raw, err := awaitResult(ctx, func(out **C.flakeline_lock, job **C.flakeline_job, e *C.flakeline_error) C.flakeline_status {
		return C.flakeline_claims_lock(c.handle.raw, unsafe.Pointer(chars(name)), size(name), chosen, out, job, e)
	})
	if err != nil {
		return nil, err
	}
	// Freeing unlocks, which may wait for the store.
	lock := &Lock{own(raw, func(raw *C.flakeline_lock) { go C.flakeline_lock_free(raw) }), c}
	c.locks.Store(lock, nil)
	return lock, nil
}

func (l *Lock) info() (info C.flakeline_lock_info) {
	C.flakeline_lock_describe(l.handle.raw, &info, nil) // The zero Lock is not held.
	runtime.KeepAlive(l)
	return info
}

// Fence returns a number above that of every earlier holder.
func (l *Lock) Fence() uint64 { return uint64(l.info().fence) }

// Held tells whether the lease still lasts, by this machine's clock. It asks the store nothing.
func (l *Lock) Held() bool { return bool(l.info().held) }

// Unlock fails with [ErrClaimLost] if another has taken the lock meanwhile. A second call does
// nothing. It unlocks even if the context has ended, which only bounds the wait.
func (l *Lock) Unlock(ctx context.Context) error {
	defer runtime.KeepAlive(l)
	if l.claims != nil {
		l.claims.locks.Delete(l)
	}
	return await(ctx, func(job **C.flakeline_job, e *C.flakeline_error) C.flakeline_status {
		return C.flakeline_lock_unlock(l.handle.raw, job, e)
	})
}
