package flakeline_test

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	flakeline "github.com/flakeline/flakeline/packages/go"
)

// x is a twitter ID of time ms, datacenter 0, worker 7 and sequence 5.
const (
	x      flakeline.ID = 1896789227446759429
	ms     int64        = 1741064767120
	msText              = "2025-03-04T05:06:07.120Z"
)

var twitter = flakeline.MustParseLayout("twitter")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func failure[T any](_ T, err error) error { return err }

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func is(t *testing.T, err error, want flakeline.Code) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("got error %v, want %v", err, want)
	}
}

func TestErrorsWorkWithIsAndAs(t *testing.T) {
	err := errors.Join(failure(flakeline.ParseID("12x", flakeline.Decimal)))
	is(t, err, flakeline.ErrIDInvalidCharacter)
	equal(t, errors.Is(err, flakeline.ErrIDEmpty), false)
	var e *flakeline.Error
	equal(t, errors.As(err, &e), true)
	equal(t, *e, flakeline.Error{
		Code: "id_invalid_character", Message: err.Error(), Position: 2, Row: -1, DistanceMS: -1,
	})
}

func TestZeroValuesNeverCrash(t *testing.T) {
	var layout flakeline.Layout
	var lamport flakeline.LamportClock
	var hybrid flakeline.HybridClock
	for _, err := range []error{
		failure(layout.Decode(x)),
		failure(layout.Decode(0)),
		failure(layout.DecodeMany([]flakeline.ID{x})),
		failure(layout.ComposeMS(ms, 0, nil)),
		failure(layout.BoundsMS(0, ms)),
		failure(layout.MarshalText()),
		failure(layout.SQL("id", flakeline.Postgres)),
		failure(lamport.Tick()),
		failure(hybrid.Tick()),
		failure(must(flakeline.NewLamportClock("a")).Observe(flakeline.LamportStamp{})),
		failure(flakeline.NewHybridClock("a", nil, flakeline.WithStart(flakeline.HybridStamp{}))),
	} {
		is(t, err, flakeline.ErrArgumentInvalid)
	}
	equal(t, layout.Capacity(), flakeline.Capacity{})
	equal(t, layout.String()+flakeline.LamportStamp{}.String()+flakeline.HybridStamp{}.String(), "")
	equal(t, len(flakeline.Parts{}.Fields())+len(layout.Fields()), 0)
	equal(t, flakeline.Parts{}.Sequence(), 0)
	equal(t, new(flakeline.ManualClock).NowMS(), 0)
}

func TestInvalidUTF8IsNotUnicode(t *testing.T) {
	for _, err := range []error{
		failure(flakeline.ParseLayout("\xff")),
		failure(flakeline.ParseTimestamp("\xff")),
		failure(flakeline.ParseTimestamps([]string{"\xff"})),
		failure(flakeline.NewLamportClock("\xff")),
		failure(flakeline.NewVectorClock(map[string]uint64{"\xff": 1})),
	} {
		is(t, err, flakeline.ErrTextNotUnicode)
	}
}

func TestHotCallsDoNotAllocate(t *testing.T) {
	lamport, hybrid := must(flakeline.NewLamportClock("a")), must(flakeline.NewHybridClock("a"))
	vector := must(flakeline.ParseVectorClock(`{"a":1}`))
	fields := map[string]uint64{"datacenter": 0, "worker": 7}
	for name, call := range map[string]func(){
		"Decode":  func() { must(twitter.Decode(x)).Field("worker") },
		"Compose": func() { must(twitter.ComposeMS(ms, 5, fields)) },
		"ParseID": func() { must(flakeline.ParseID("1896789227446759429", flakeline.Decimal)) },
		"Shard":   func() { must(flakeline.Shard(x, 16)) },
		"Parse":   func() { must(flakeline.ParseTimestamp(msText)) },
		"Append": func() {
			text := must(flakeline.AppendTimestamp(make([]byte, 0, 24), time.UnixMilli(ms)))
			must(flakeline.ParseTimestampStrict(text))
		},
		"Lamport": func() { s := must(lamport.Tick()); must(lamport.Observe(s)).Compare(s) },
		"Hybrid":  func() { s := must(hybrid.Tick()); must(hybrid.Observe(s)).Compare(s) },
		"Vector":  func() { vector.Compare(vector) },
	} {
		if count := testing.AllocsPerRun(100, call); count != 0 {
			t.Errorf("%s makes %v allocations", name, count)
		}
	}
}

func TestWithoutCgoThereIsOneClearMessage(t *testing.T) {
	build := exec.Command("go", "build", ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	output, _ := build.CombinedOutput()
	if text := string(output); strings.Count(text, ".go:") != 1 || !strings.Contains(text, "set CGO_ENABLED=1") {
		t.Errorf("got %s", text)
	}
}
