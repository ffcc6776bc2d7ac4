package flakeline_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	flakeline "github.com/flakeline/flakeline/packages/go"
)

var _, _ io.Closer = new(flakeline.IDGenerator), new(flakeline.SegmentGenerator)

// hourly has two IDs an hour, so on a clock that stands still the third waits for long.
var hourly = flakeline.MustParseLayout("epoch=2025-01-01T00:00:00Z,tick=3600s,time:20,worker:2,sequence:1")

func tempStore(t *testing.T) flakeline.StoreOption {
	return flakeline.WithStore((&url.URL{Scheme: "file", Path: t.TempDir()}).String())
}

func frozen() flakeline.IDOption { return flakeline.WithClock(flakeline.NewManualClockMS(ms)) }

// openIDs leases slot 1 of a new store, unless the options say otherwise.
func openIDs(t *testing.T, layout flakeline.Layout, options ...flakeline.IDOption) *flakeline.IDGenerator {
	options = append([]flakeline.IDOption{tempStore(t), flakeline.WithSlot(1)}, options...)
	ids := must(flakeline.OpenIDGenerator(t.Context(), layout, options...))
	t.Cleanup(func() { ids.Close() })
	return ids
}

func openSegments(t *testing.T, options ...flakeline.SegmentOption) *flakeline.SegmentGenerator {
	numbers := must(flakeline.OpenSegmentGenerator(t.Context(), "invoices", append(options, tempStore(t))...))
	t.Cleanup(func() { numbers.Close() })
	return numbers
}

func soon(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	t.Cleanup(cancel)
	return ctx
}

// distinct calls next from 64 goroutines until it fails, and calls stop while they are at it.
func distinct[T ~uint64](t *testing.T, next func(context.Context) (T, error), stop func() error) {
	var started, ended sync.WaitGroup
	got := make([][]T, 64)
	for i := range got {
		started.Add(1)
		ended.Add(1)
		go func() {
			defer ended.Done()
			enough := sync.OnceFunc(started.Done)
			defer enough()
			for {
				value, err := next(t.Context())
				if err != nil {
					is(t, err, flakeline.ErrGeneratorClosed)
					equal(t, stop(), nil)
					return
				}
				if got[i] = append(got[i], value); len(got[i]) >= 500 {
					enough()
					runtime.Gosched()
				}
			}
		}()
	}
	started.Wait()
	equal(t, stop(), nil)
	ended.Wait()
	for _, own := range got {
		equal(t, len(own) >= 500 && slices.IsSorted(own), true)
	}
	all := slices.Concat(got...)
	slices.Sort(all)
	equal(t, len(slices.Compact(all)), len(all))
}

func TestGoroutinesGetDistinctValuesUntilClosed(t *testing.T) {
	ids, numbers := openIDs(t, twitter), openSegments(t)
	distinct(t, ids.Next, ids.Close)
	distinct(t, numbers.Next, numbers.Close)
}

func TestWaitingForATickHonoursTheContext(t *testing.T) {
	clock := flakeline.NewManualClockMS(ms)
	ids := openIDs(t, hourly, flakeline.WithClock(clock))
	taken, err := ids.Take(soon(t), 3)
	equal(t, err, context.DeadlineExceeded)
	equal(t, taken == nil, true)
	equal(t, failure(ids.Next(soon(t))), context.DeadlineExceeded)
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(5*time.Millisecond, cancel)
	equal(t, failure(ids.NextText(ctx)), context.Canceled)

	equal(t, clock.Advance(time.Hour), nil)
	equal(t, must(hourly.Decode(must(ids.Next(t.Context())))).Timestamp(), "2025-03-04T06:00:00.000Z")
}

func TestCloseEndsAWait(t *testing.T) {
	ids := openIDs(t, hourly, frozen())
	time.AfterFunc(5*time.Millisecond, func() { ids.Close() })
	is(t, failure(ids.Take(t.Context(), 3)), flakeline.ErrGeneratorClosed)
}

func TestAnAbandonedOpenKeepsNoSlot(t *testing.T) {
	store, clock := tempStore(t), flakeline.NewManualClockMS(ms)
	options := []flakeline.IDOption{store, flakeline.WithSlot(1), flakeline.WithClock(clock)}
	ids := openIDs(t, hourly, options...)
	before := must(ids.Next(t.Context()))
	ids.Close()
	equal(t, failure(flakeline.OpenIDGenerator(soon(t), hourly, options...)), context.DeadlineExceeded)

	equal(t, clock.Advance(24*time.Hour), nil)
	equal(t, must(reopen(t, hourly, options...).Next(t.Context())) > before, true)
}

// reopen waits for a slot that is being given back in the background.
func reopen(t *testing.T, layout flakeline.Layout, options ...flakeline.IDOption) *flakeline.IDGenerator {
	for range 1000 {
		runtime.GC()
		ids, err := flakeline.OpenIDGenerator(t.Context(), layout, append(options, flakeline.WithOpenTimeoutMS(0))...)
		if !errors.Is(err, flakeline.ErrSlotBusy) {
			t.Cleanup(func() { ids.Close() })
			return must(ids, err)
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Fatal("the slot was never freed")
	return nil
}

func TestACollectedGeneratorFreesItsSlot(t *testing.T) {
	store, slot := tempStore(t), flakeline.WithSlot(7)
	must(flakeline.OpenIDGenerator(t.Context(), twitter, store, slot, frozen()))
	later := flakeline.WithClock(flakeline.NewManualClockMS(ms + 60_000))
	equal(t, *reopen(t, twitter, store, slot, later).Stats().Slot, 7)
}

func TestWaitingForASilentStoreHonoursTheContext(t *testing.T) {
	silent := must(net.Listen("tcp", "127.0.0.1:0"))
	defer silent.Close()
	store := flakeline.WithStore("redis://:secret@" + silent.Addr().String())
	patient := flakeline.WithTimeoutMS(5000)
	equal(t, failure(flakeline.OpenIDGenerator(soon(t), twitter, store, patient)), context.DeadlineExceeded)
	equal(t, failure(flakeline.OpenSegmentGenerator(soon(t), "a", store, patient)), context.DeadlineExceeded)
	equal(t, failure(flakeline.ListSlots(soon(t), twitter, store, patient)), context.DeadlineExceeded)
	equal(t, strings.Contains(fmt.Sprintf("%v %#v", store, store), "secret"), false)
}

func TestAManualClockMayBeAField(t *testing.T) {
	owner := &struct {
		other *int
		clock flakeline.ManualClock
	}{other: new(int)}
	owner.clock.SetMS(ms)
	clock := flakeline.WithClock(&owner.clock)
	ids := openIDs(t, twitter, flakeline.WithSlot(7), clock)
	equal(t, must(must(flakeline.NewHybridClock("a", clock)).Tick()).UnixMS(), ms)
	runtime.GC()
	equal(t, must(ids.Take(t.Context(), 6))[5], x)
}

func TestGeneratorsRefuseWhatOnlyGoCanSay(t *testing.T) {
	var ids flakeline.IDGenerator
	var numbers flakeline.SegmentGenerator
	for _, err := range []error{
		failure(ids.Next(t.Context())),
		failure(numbers.Take(t.Context(), 1)),
		ids.Close(),
		failure(openIDs(t, twitter, nil).Take(t.Context(), -1)),
		failure(flakeline.OpenIDGenerator(t.Context(), flakeline.Layout{}, tempStore(t))),
		failure(flakeline.OpenIDGenerator(t.Context(), twitter, flakeline.WithOnRollback(""))),
	} {
		is(t, err, flakeline.ErrArgumentInvalid)
	}
	equal(t, ids.Stats().Issued, 0)
	is(t, failure(flakeline.OpenSegmentGenerator(t.Context(), "\xff", tempStore(t))), flakeline.ErrTextNotUnicode)
}

func TestNextDoesNotAllocate(t *testing.T) {
	clock := flakeline.NewManualClockMS(ms)
	ids, numbers := openIDs(t, twitter, flakeline.WithClock(clock)), openSegments(t)
	ctx := t.Context()
	equal(t, testing.AllocsPerRun(50, func() {
		// The first ID of a tick takes the path with the lock, and the second the one without.
		clock.SetMS(clock.NowMS() + 1)
		must(ids.Next(ctx))
		must(ids.Next(ctx))
		must(numbers.Next(ctx))
	}), 0)
}

func TestTheStoreVariableIsReadAsGoSetsIt(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	t.Setenv("FLAKELINE_STORE", "")
	is(t, failure(flakeline.OpenSegmentGenerator(t.Context(), "n")), flakeline.ErrStoreRequired)
	t.Setenv("FLAKELINE_STORE", "memory:")
	numbers := must(flakeline.OpenSegmentGenerator(t.Context(), "n"))
	defer numbers.Close()
	equal(t, must(numbers.Next(t.Context())), 1)
}

func TestADurationIsRoundedUpAndANegativeOneRefused(t *testing.T) {
	store := tempStore(t)
	openIDs(t, twitter, store, frozen(), flakeline.WithWindow(3*time.Second+time.Nanosecond))
	slot := must(flakeline.ListSlots(t.Context(), twitter, store))[0]
	equal(t, slot.Ceiling.UnixMilli(), ms+3001)
	equal(t, slot.Holder != nil && slot.Damage == nil, true)

	clock := must(flakeline.NewHybridClock("a", flakeline.WithClock(flakeline.NewManualClockMS(ms)), flakeline.WithMaxOffset(time.Second)))
	must(clock.Observe(must(flakeline.ParseHybridStamp("2025-03-04T05:06:08.120Z-0000-b"))))
	is(t, failure(clock.Observe(must(flakeline.ParseHybridStamp("2025-03-04T05:06:08.121Z-0000-b")))), flakeline.ErrStampTooFarAhead)

	for _, err := range []error{
		failure(flakeline.OpenIDGenerator(t.Context(), twitter, store, flakeline.WithMaxWait(-1))),
		failure(flakeline.OpenSegmentGenerator(t.Context(), "a", store, flakeline.WithTimeout(-1))),
		failure(flakeline.NewHybridClock("a", flakeline.WithMaxLead(-1))),
		failure(flakeline.JoinStage([][]flakeline.Header{nil}, flakeline.WithTolerance(-1))),
	} {
		is(t, err, flakeline.ErrArgumentInvalid)
	}
}

func TestADamagedSlotIsListedWithItsError(t *testing.T) {
	folder := t.TempDir()
	store := flakeline.WithStore("file://" + folder)
	openIDs(t, twitter, store).Close()
	equal(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.HasPrefix(entry.Name(), "1") {
			return err
		}
		return os.WriteFile(path, []byte("not a record"), 0o600)
	}), nil)
	is(t, must(flakeline.ListSlots(t.Context(), twitter, store))[0].Damage, flakeline.ErrStoreCorrupt)
}
