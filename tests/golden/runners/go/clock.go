package main

import (
	"encoding/json"
	"log"
	"math"
	"time"

	flakeline "github.com/flakeline/flakeline/packages/go"
)

type step struct {
	Headers   headerList
	Do, Stamp string
	UnixMS    int64 `json:"unix_ms"`
	MS        float64

	On, Layout, Name string
	Options          json.RawMessage
	Count            int

	As, Key, Fingerprint, Result, Token string
	Times                               int
	TTLMS                               int64 `json:"ttl_ms"`
}

type stampClock[S any] interface {
	Tick() (S, error)
	Observe(S) (S, error)
}

// play moves the manual clock itself, and gives every other step to act.
func play(steps []step, manual *flakeline.ManualClock, act func(step) any) any {
	outcomes := []object{}
	for _, s := range steps {
		outcomes = append(outcomes, outcome(func() any {
			switch s.Do {
			case "set":
				manual.SetMS(s.UnixMS)
				return nil
			case "advance":
				whole, part := math.Modf(s.MS)
				by := time.Duration(whole)*time.Millisecond + time.Duration(math.Round(part*1e6))
				return must[any](nil, manual.Advance(by))
			}
			return act(s)
		}))
	}
	return outcomes
}

func script[S any](steps []step, manual *flakeline.ManualClock, clock stampClock[S], parse func(string) S) any {
	return play(steps, manual, func(s step) any {
		switch s.Do {
		case "tick":
			return must(clock.Tick())
		case "observe":
			return must(clock.Observe(parse(s.Stamp)))
		}
		log.Fatalf("unknown step %q", s.Do)
		return nil
	})
}

func vector(text string) flakeline.VectorClock   { return must(flakeline.ParseVectorClock(text)) }
func lamport(text string) flakeline.LamportStamp { return must(flakeline.ParseLamportStamp(text)) }
func hybrid(text string) flakeline.HybridStamp   { return must(flakeline.ParseHybridStamp(text)) }

var clockOperations = operations{
	"vector":           func(a args) any { return vector(a.JSON).String() },
	"vector_entries":   func(a args) any { return must(flakeline.NewVectorClock(a.Entries)).String() },
	"vector_get":       func(a args) any { return vector(a.JSON).Get(a.Node) },
	"vector_increment": func(a args) any { return must(vector(a.JSON).Increment(a.Node)).String() },
	"vector_merge": func(a args) any {
		x, y := vector(a.A), vector(a.B)
		return []string{must(x.Merge(y)).String(), x.String(), y.String()}
	},
	"vector_compare": func(a args) any {
		x, y := vector(a.A), vector(a.B)
		return []any{x.Compare(y), x == y}
	},
	"vector_pairs": func(a args) any {
		var earlier []flakeline.VectorClock
		counts := map[flakeline.Causality]int{}
		for _, text := range a.Clocks {
			clock := vector(text)
			for _, other := range earlier {
				counts[other.Compare(clock)]++
			}
			earlier = append(earlier, clock)
		}
		return counts
	},
	"lamport_stamp": func(a args) any {
		s := lamport(a.Text)
		return object{"text": s, "counter": s.Counter(), "node": s.Node()}
	},
	"hybrid_stamp": func(a args) any {
		s := hybrid(a.Text)
		return object{"text": s, "unix_ms": s.UnixMS(), "counter": s.Counter(), "node": s.Node()}
	},
	"compare_stamps": func(a args) any {
		if a.Kind == "lamport" {
			return lamport(a.A).Compare(lamport(a.B))
		}
		return hybrid(a.A).Compare(hybrid(a.B))
	},
	"lamport": func(a args) any {
		var maxJump flakeline.LamportOption
		if a.MaxJump != nil {
			maxJump = flakeline.WithMaxJump(*a.MaxJump)
		}
		clock, err := flakeline.NewLamportClock(a.Node, maxJump)
		if start := decoded[*string](a.Start); start != nil {
			clock, err = flakeline.ResumeLamportClock(a.Node, lamport(*start), maxJump)
		}
		return script(a.Steps, flakeline.NewManualClockMS(a.UnixMS), must(clock, err), lamport)
	},
	"hybrid": func(a args) any {
		manual := flakeline.NewManualClockMS(a.UnixMS)
		options := []flakeline.HybridOption{flakeline.WithClock(manual)}
		if start := decoded[*string](a.Start); start != nil {
			options = append(options, flakeline.WithStart(hybrid(*start)))
		}
		if a.MaxOffsetMS != nil {
			options = append(options, flakeline.WithMaxOffsetMS(*a.MaxOffsetMS))
		}
		if a.MaxLeadMS != nil {
			options = append(options, flakeline.WithMaxLeadMS(*a.MaxLeadMS))
		}
		return script(a.Steps, manual, must(flakeline.NewHybridClock(a.Node, options...)), hybrid)
	},
}
