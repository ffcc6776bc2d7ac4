package flakeline

// #include "flakeline.h"
import "C"

import (
	"context"
	"runtime"
	"time"
	"unsafe"
)

// Claim is one attempt at an idempotent request. Get one from [Claims.Begin]. If it is held and
// dropped, its lease runs out and the next caller takes it over.
//
// Its methods send their request even if the context has ended, so that a client who hangs up does
// not lose a result. The context only bounds the wait. They fail with [ErrClaimLost] unless this
// attempt holds the claim.
type Claim struct {
	// Verdict is what the caller should do.
	Verdict ClaimVerdict
	// Fence is a number above that of every earlier holder, for [ClaimFirst] and [ClaimTakeover].
	// Otherwise it is 0.
	Fence uint64
	// Result is what the request was finished with, for [ClaimDone]. Otherwise it is nil.
	Result []byte
	// RetryAfter is how long the holder's lease still lasts, for [ClaimRunning]. Otherwise it is 0.
	RetryAfter time.Duration

	handle owned[*C.flakeline_claim]
	// claims keeps the collector from closing them.
	claims *Claims
}

// Begin asks whether the request with this key, of 1 to 255 bytes, is new. The fingerprint is
// whatever identifies the request's content, such as its body, and may be empty.
func (c *Claims) Begin(ctx context.Context, key string, fingerprint []byte, options ...BeginOption) (*Claim, error) {
	chosen, err := rawBeginOptions(options)
	if err != nil {
		return nil, err
	}
	content := borrow(fingerprint)
	raw, err := awaitResult(ctx, func(out **C.flakeline_claim, job **C.flakeline_job, e *C.flakeline_error) C.flakeline_status {
		return C.flakeline_claims_begin(c.handle.raw, unsafe.Pointer(chars(key)), size(key),
			unsafe.Pointer(chars(content)), size(content), chosen, out, job, e)
	})
	runtime.KeepAlive(c)
	if err != nil {
		return nil, err
	}
	var info C.flakeline_claim_info
	C.flakeline_claim_describe(raw, &info, nil) // This fails only for a bad pointer.
	claim := &Claim{
		Verdict:    numberedClaimVerdict[info.verdict],
		Fence:      uint64(info.fence.value),
		RetryAfter: time.Duration(info.retry_after_ms.value) * time.Millisecond,
		claims:     c,
	}
	if info.result.data != nil {
		claim.Result = C.GoBytes(info.result.data, C.int(info.result.length))
	}
	claim.handle = own(raw, func(raw *C.flakeline_claim) { C.flakeline_claim_free(raw) })
	return claim, nil
}

// Finish stores the result, of at most 1 MiB, for those who repeat the request. After an error it
// may be called again with the same result.
func (c *Claim) Finish(ctx context.Context, result []byte) error {
	defer runtime.KeepAlive(c)
	content := borrow(result)
	return await(ctx, func(job **C.flakeline_job, e *C.flakeline_error) C.flakeline_status {
		return C.flakeline_claim_finish(c.handle.raw, unsafe.Pointer(chars(content)), size(content), job, e)
	})
}

// Extend starts the lease again.
func (c *Claim) Extend(ctx context.Context) error {
	defer runtime.KeepAlive(c)
	return await(ctx, func(job **C.flakeline_job, e *C.flakeline_error) C.flakeline_status {
		return C.flakeline_claim_extend(c.handle.raw, job, e)
	})
}

// Abandon says that this attempt did nothing, so that the next caller may try at once.
func (c *Claim) Abandon(ctx context.Context) error {
	defer runtime.KeepAlive(c)
	return await(ctx, func(job **C.flakeline_job, e *C.flakeline_error) C.flakeline_status {
		return C.flakeline_claim_abandon(c.handle.raw, job, e)
	})
}
