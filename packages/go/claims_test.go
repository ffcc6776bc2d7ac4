package flakeline_test

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"net"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	flakeline "github.com/flakeline/flakeline/packages/go"
)

var _ io.Closer = new(flakeline.Claims)

func openClaims(t *testing.T) *flakeline.Claims {
	claims := must(flakeline.OpenClaims(t.Context(), "payments", flakeline.WithStore("memory:"+rand.Text())))
	t.Cleanup(func() { claims.Close() })
	return claims
}

func ended() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}

// eventually waits for what happens in the background.
func eventually(t *testing.T, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(time.Millisecond) {
		if time.Since(start) > 10*time.Second {
			t.Fatal("it never happened")
		}
	}
}

func inParallel(count int, work func()) {
	var all sync.WaitGroup
	for range count {
		all.Add(1)
		go func() { defer all.Done(); work() }()
	}
	all.Wait()
}

// endsOnceWaitedOn is a context that ends just after its call has started.
type endsOnceWaitedOn struct {
	context.Context
	cancel func()
}

func (c endsOnceWaitedOn) Done() <-chan struct{} { c.cancel(); return c.Context.Done() }

func endingLate() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	return endsOnceWaitedOn{ctx, cancel}
}

func TestOneOfManyGoroutinesIsFirst(t *testing.T) {
	claims := openClaims(t)
	var firsts atomic.Int32
	inParallel(50, func() {
		if claim := must(claims.Begin(t.Context(), "\xff", nil)); claim.Verdict == flakeline.ClaimFirst {
			firsts.Add(1)
			equal(t, claim.Finish(t.Context(), nil), nil)
		}
	})
	equal(t, firsts.Load(), 1)
	result := must(claims.Begin(t.Context(), "\xff", nil)).Result
	equal(t, result != nil && len(result) == 0, true)
}

func TestACancelledBeginOrLockGivesBackWhatItGot(t *testing.T) {
	store := tempStore(t)
	claims := must(flakeline.OpenClaims(t.Context(), "payments", store))
	defer claims.Close()
	cancelled := 0
	for i := range 20 {
		name := strconv.Itoa(i)
		if _, err := claims.Begin(endingLate(), name, nil); err != nil {
			equal(t, err, context.Canceled)
			cancelled++
			time.Sleep(5 * time.Millisecond)
			eventually(t, func() bool { return must(claims.Begin(t.Context(), name, nil)).Verdict == flakeline.ClaimFirst })
		}
		if _, err := claims.Lock(endingLate(), name); err != nil {
			equal(t, err, context.Canceled)
			time.Sleep(5 * time.Millisecond)
			must(claims.Lock(t.Context(), name, flakeline.WithWait(10*time.Second)))
		}
	}
	equal(t, cancelled > 0, true)
}

func TestAnEndedContextSpendsNothingButStillFinishesAndUnlocks(t *testing.T) {
	claims := openClaims(t)
	token := must(claims.IssueToken(t.Context(), time.Minute))
	equal(t, failure(claims.SpendToken(ended(), token)), context.Canceled)
	equal(t, must(claims.SpendToken(t.Context(), token)), true)

	must(claims.Begin(t.Context(), "k", nil)).Finish(ended(), []byte("paid"))
	eventually(t, func() bool { return string(must(claims.Begin(t.Context(), "k", nil)).Result) == "paid" })

	must(claims.Lock(t.Context(), "job")).Unlock(ended())
	equal(t, must(claims.Lock(t.Context(), "job", flakeline.WithWait(10*time.Second))).Held(), true)
}

func TestWaitingForALockHonoursTheContext(t *testing.T) {
	claims := openClaims(t)
	must(claims.Lock(t.Context(), "job"))
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	inParallel(20, func() {
		equal(t, failure(claims.Lock(ctx, "job", flakeline.WithWait(time.Hour))), context.DeadlineExceeded)
	})
}

func TestOpeningClaimsOnASilentStoreHonoursTheContext(t *testing.T) {
	silent := must(net.Listen("tcp", "127.0.0.1:0"))
	defer silent.Close()
	store := flakeline.WithStore("redis://" + silent.Addr().String())
	equal(t, failure(flakeline.OpenClaims(soon(t), "a", store, flakeline.WithTimeout(5*time.Second))), context.DeadlineExceeded)
}

func TestTheCollectorEndsALockOnlyWithItsClaims(t *testing.T) {
	store := flakeline.WithStore("memory:" + rand.Text())
	holder, other := must(flakeline.OpenClaims(t.Context(), "jobs", store)), must(flakeline.OpenClaims(t.Context(), "jobs", store))
	defer other.Close()
	busy := func() bool {
		runtime.GC()
		return errors.Is(failure(other.Lock(t.Context(), "job", flakeline.WithWait(20*time.Millisecond))), flakeline.ErrLockBusy)
	}
	must(holder.Lock(t.Context(), "job"))
	equal(t, busy() && busy(), true)
	runtime.KeepAlive(holder)
	eventually(t, func() bool { return !busy() })
}

func TestClaimsRefuseWhatOnlyGoCanSay(t *testing.T) {
	claims, ctx := openClaims(t), t.Context()
	for _, err := range []error{
		failure(new(flakeline.Claims).Begin(ctx, "k", nil)),
		new(flakeline.Claims).Close(),
		new(flakeline.Claim).Finish(ctx, nil),
		new(flakeline.Lock).Unlock(ctx),
		failure(claims.IssueToken(ctx, -time.Second)),
		failure(claims.Begin(ctx, "k", nil, flakeline.WithKeep(-1))),
		failure(claims.Lock(ctx, "k", nil, flakeline.WithLease(-1))),
	} {
		is(t, err, flakeline.ErrArgumentInvalid)
	}
}
