package flakeline

// #include "flakeline.h"
import "C"

import (
	"runtime"
	"slices"
	"unsafe"
)

// Stage is the handling of one message, from its arrival to each message that it causes. H is the
// type of its headers: [Header], or a Kafka client's own.
//
// A stage holds a copy of the incoming headers. It is immutable and safe for concurrent use. The
// zero value has not begun: it has no anomalies, and adds no headers.
type Stage[H AnyHeader] struct {
	raw    string
	manual *ManualClock
}

// Sent is what to put on an outgoing message. It shares no memory with the stage or another Sent.
type Sent[H AnyHeader] struct {
	// Headers has the other incoming headers, in order and byte for byte, then the sender's own,
	// then the timing headers.
	Headers []H
	// Figures has the values that were written.
	Figures Figures
	// Anomalies lists what was wrong on arrival, then what is wrong now.
	Anomalies []Anomaly
}

// StageOption is an option of a [Stage]: [WithMark], [WithClock] or a [ChainOption].
type StageOption interface {
	anyOption
	forStage()
}

func (option) forStage() {}

// WithMark says whether the anomalies' codes are added to a chain-flags header. The default is no.
func WithMark(mark bool) StageOption {
	return option(func(s *settings) { s.mark = mark })
}

// stageGuess is storage for a stage without headers.
const stageGuess = 64

// beginCall is one of C's ways to begin a stage.
type beginCall func(*C.flakeline_chain_options, *C.flakeline_manual_clock, *storage, *C.flakeline_error) C.flakeline_status

func newStage[H AnyHeader](headerBytes int, options []StageOption, pinner *runtime.Pinner, begin beginCall) (Stage[H], error) {
	chosen, err := choose(options)
	if err != nil {
		return Stage[H]{}, err
	}
	raw, err := withStorage(stageGuess+headerBytes, pinner, func(out *storage, e *C.flakeline_error) C.flakeline_status {
		return begin(chosen.chainOptions(), chosen.clock.rawOrSystem(), out, e)
	})
	return Stage[H]{raw, chosen.clock}, err
}

// OriginStage begins a chain. Name the type of header to send, as in OriginStage[kgo.RecordHeader]().
func OriginStage[H AnyHeader](options ...StageOption) Stage[H] {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	return infallible(newStage[H](0, options, &pinner,
		func(o *C.flakeline_chain_options, clock *C.flakeline_manual_clock, out *storage, e *C.flakeline_error) C.flakeline_status {
			return C.flakeline_stage_origin(o, clock, out.data, out.capacity, &out.length, e)
		}))
}

// BeginStage begins to handle a message. Bad headers never fail: see [Stage.Anomalies].
func BeginStage[H AnyHeader](headers []H, options ...StageOption) Stage[H] {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	given, headerBytes := lendHeaders(headers, &pinner)
	return infallible(newStage[H](headerBytes, options, &pinner,
		func(o *C.flakeline_chain_options, clock *C.flakeline_manual_clock, out *storage, e *C.flakeline_error) C.flakeline_status {
			return C.flakeline_stage_begin(given.items, given.count, o, clock, out.data, out.capacity, &out.length, e)
		}))
}

// JoinStage begins to handle several messages together. Everything is inherited from the one with
// the oldest valid origin, or the first on a tie. It fails if there are no parents.
func JoinStage[H AnyHeader](parents [][]H, options ...StageOption) (Stage[H], error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	given, largest := make([]C.flakeline_headers, len(parents)), 0
	for i, headers := range parents {
		lent, headerBytes := lendHeaders(headers, &pinner)
		given[i], largest = lent, max(largest, headerBytes)
	}
	return newStage[H](largest, options, &pinner,
		func(o *C.flakeline_chain_options, clock *C.flakeline_manual_clock, out *storage, e *C.flakeline_error) C.flakeline_status {
			return C.flakeline_stage_join(unsafe.SliceData(given), C.size_t(len(given)), o, clock,
				out.data, out.capacity, &out.length, e)
		})
}

// Anomalies lists what was wrong on arrival. It is nil if nothing was.
func (s Stage[H]) Anomalies() []Anomaly {
	if s.raw == "" {
		return nil
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	var anomalies C.flakeline_anomalies
	stage, length := unsafe.Pointer(chars(s.raw)), size(s.raw)
	infallible(withStorage(anomalyGuess, &pinner, func(out *storage, e *C.flakeline_error) C.flakeline_status {
		return C.flakeline_stage_anomalies(stage, length, &anomalies, out.data, out.capacity, &out.length, e)
	}))
	return newAnomalies(anomalies)
}

// sendGuess is storage for the timing headers.
const sendGuess = 448

// Send returns the headers for a message sent now. It may be called again, and changes nothing.
// The message's own headers replace incoming ones of the same name, in any letter case, but not the
// timing headers.
func (s Stage[H]) Send(own ...H) Sent[H] {
	if s.raw == "" {
		return Sent[H]{Headers: slices.Clone(own)}
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	var sent C.flakeline_sent
	stage, length, clock := unsafe.Pointer(chars(s.raw)), size(s.raw), s.manual.rawOrSystem()
	given, ownBytes := lendHeaders(own, &pinner)
	infallible(withStorage(sendGuess+len(s.raw)+ownBytes, &pinner, func(out *storage, e *C.flakeline_error) C.flakeline_status {
		return C.flakeline_stage_send_with(stage, length, given.items, given.count, clock, &sent,
			out.data, out.capacity, &out.length, e)
	}))
	headers := make([]H, sent.headers.count)
	for i, item := range unsafe.Slice(sent.headers.items, sent.headers.count) {
		// No slice that the caller gets covers a name's bytes, so they cannot change.
		headers[i] = H(Header{borrow(stored(item.name, item.name_length)), stored(item.value, item.value_length)})
	}
	return Sent[H]{headers, newFigures(&sent.figures), newAnomalies(sent.anomalies)}
}
