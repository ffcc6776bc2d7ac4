package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"

	flakeline "github.com/flakeline/flakeline/packages/go"
	"github.com/flakeline/flakeline/tests/golden/runners/go/options"
)

type generator[T any] interface {
	io.Closer
	Next(context.Context) (T, error)
	Take(context.Context, int) ([]T, error)
	Stats() flakeline.Stats
}

func act[T any](ctx context.Context, g generator[T], s step) any {
	switch s.Do {
	case "next":
		return fmt.Sprint(must(g.Next(ctx)))
	case "take":
		values := must(g.Take(ctx, s.Count))
		if len(values) == 0 {
			return []any{0}
		}
		return []any{len(values), fmt.Sprint(values[0]), fmt.Sprint(values[len(values)-1])}
	case "stats":
		stats := decoded[map[string]json.RawMessage](must(json.Marshal(g.Stats())))
		delete(stats, "waited_ms")
		return stats
	case "close":
		return must[any](nil, g.Close())
	}
	log.Fatalf("unknown step %q", s.Do)
	return nil
}

func slotRecords(slots []flakeline.SlotStatus) any {
	records := []object{}
	for _, slot := range slots {
		record := object{"slot": slot.Slot, "clock_sequence": slot.ClockSequence, "held": slot.Holder != nil, "ceiling": nil}
		if slot.Ceiling != nil {
			record["ceiling"] = must(flakeline.FormatTimestamp(*slot.Ceiling))
		}
		records = append(records, record)
	}
	return records
}

func generate(a args) any {
	ctx, manual := context.Background(), flakeline.NewManualClockMS(a.UnixMS)
	open := map[string]io.Closer{}
	defer func() {
		for _, g := range open {
			g.Close()
		}
	}()
	keep := func(name string, g io.Closer) any {
		if replaced := open[name]; replaced != nil {
			replaced.Close()
		}
		open[name] = g
		return nil
	}
	return play(a.Steps, manual, func(s step) any {
		switch s.Do {
		case "open":
			chosen := append(options.Read[flakeline.IDOption](s.Options), flakeline.WithClock(manual))
			return keep(s.On, must(flakeline.OpenIDGenerator(ctx, must(flakeline.ParseLayout(s.Layout)), chosen...)))
		case "open_segments":
			return keep(s.On, must(flakeline.OpenSegmentGenerator(ctx, s.Name, options.Read[flakeline.SegmentOption](s.Options)...)))
		case "list_slots":
			chosen := append(options.Read[flakeline.IDOption](s.Options), flakeline.WithClock(manual))
			return slotRecords(must(flakeline.ListSlots(ctx, must(flakeline.ParseLayout(s.Layout)), chosen...)))
		case "next_text":
			return must(open[s.On].(*flakeline.IDGenerator).NextText(ctx))
		}
		if ids, ok := open[s.On].(*flakeline.IDGenerator); ok {
			return act(ctx, ids, s)
		}
		return act(ctx, open[s.On].(*flakeline.SegmentGenerator), s)
	})
}

var generateOperations = operations{"generate": generate}
