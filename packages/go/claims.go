package flakeline

// #include "flakeline.h"
import "C"

import (
	"context"
	"runtime"
	"sync"
	"time"
)

// Claims are idempotent requests, one-time tokens and locks, under one name in a store. They are
// safe for concurrent use. Get them from [OpenClaims].
//
// A call whose context ends returns the context's error. If that was [Claims.Begin] or
// [Claims.Lock], what it got is given back. Any other call may still take effect.
type Claims struct {
	handle owned[*C.flakeline_claims]
	// locks keeps each *Lock until it is unlocked, so that the collector cannot end a lock that the
	// program still relies on.
	locks sync.Map
}

// OpenClaims connects, and checks that the store keeps its writes. The context applies to opening
// alone. Defer [Claims.Close], because Go runs nothing at exit.
func OpenClaims(ctx context.Context, name string, options ...ClaimOption) (*Claims, error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	chosen, err := rawClaimOptions(options, &pinner)
	if err != nil {
		return nil, err
	}
	raw, err := awaitResult(ctx, func(out **C.flakeline_claims, job **C.flakeline_job, e *C.flakeline_error) C.flakeline_status {
		return C.flakeline_claims_open(chars(name), size(name), chosen, out, job, e)
	})
	if err != nil {
		return nil, err
	}
	// Cleanups may share one goroutine, which a silent store must not hold up.
	return &Claims{handle: own(raw, func(raw *C.flakeline_claims) { go C.flakeline_claims_free(raw) })}, nil
}

// IssueToken stores a new token of 128 random bits, which can be spent once within ttl.
func (c *Claims) IssueToken(ctx context.Context, ttl time.Duration) (string, error) {
	defer runtime.KeepAlive(c)
	ms, err := milliseconds("IssueToken", ttl)
	if err != nil {
		return "", err
	}
	token, err := awaitResult(ctx, func(out *C.flakeline_token, job **C.flakeline_job, e *C.flakeline_error) C.flakeline_status {
		return C.flakeline_claims_issue_token(c.handle.raw, C.uint64_t(ms), out, job, e)
	})
	return terminated(token.text[:]), err
}

// SpendToken returns true exactly once for a token, and false if it is spent, expired or unknown.
func (c *Claims) SpendToken(ctx context.Context, token string) (bool, error) {
	defer runtime.KeepAlive(c)
	spent, err := awaitResult(ctx, func(out *C.bool, job **C.flakeline_job, e *C.flakeline_error) C.flakeline_status {
		return C.flakeline_claims_spend_token(c.handle.raw, chars(token), size(token), out, job, e)
	})
	return bool(spent), err
}

// Close unlocks the locks, waiting no longer than the store's timeouts allow. Later calls fail with
// [ErrClaimsClosed]. Closing again does no harm.
func (c *Claims) Close() error {
	defer runtime.KeepAlive(c)
	var e C.flakeline_error
	return check(C.flakeline_claims_close(c.handle.raw, nil, &e), &e)
}
