package flakeline

// #include "flakeline.h"
import "C"

import (
	"runtime"
	"time"
	"unsafe"
)

// Header is a Kafka header. Its key and value are any bytes. A nil Value is null, which differs
// from an empty one.
type Header struct {
	Key   string
	Value []byte
}

// AnyHeader is any type with the fields of [Header], such as franz-go's kgo.RecordHeader, so that
// a client's own slices go in and come out.
type AnyHeader interface {
	~struct {
		Key   string
		Value []byte
	}
}

// Figures are the values of the timing headers. Nil is unknown, which is not the same as 0.
type Figures struct {
	// OriginCreatedAt is when the first stage began, in UTC.
	OriginCreatedAt *time.Time
	// CreatedAt is when this message was sent, in UTC.
	CreatedAt *time.Time
	// StageDurationMS is how long the stage that sent it took.
	StageDurationMS *int64
	// ProcessingMS is the time spent inside all stages so far.
	ProcessingMS *int64
	// WaitMS is the time spent between them.
	WaitMS *int64
	// TotalMS is the time from the origin to this message.
	TotalMS *int64
}

// Anomaly is something wrong with a message's timing.
type Anomaly struct {
	// Code is its kind.
	Code AnomalyCode
	// Header names the header that it is about, or is "".
	Header string
	// Raw is that header's value as it arrived, up to its first 256 bytes, or nil.
	Raw []byte
	// ValueMS is the negative value before clamping, the large value, the total less processing
	// and wait, or nil.
	ValueMS *int64
	// Message is a sentence. Its wording may change.
	Message string
}

// String returns the message.
func (a Anomaly) String() string { return a.Message }

// Timing is what a message's headers say, and what is wrong with them.
type Timing struct {
	// Figures has the values that are present and valid.
	Figures Figures
	// Anomalies is nil if nothing is wrong.
	Anomalies []Anomaly
}

// ChainOption is an option of [ReadHeaders] and of a [Stage]. Those of them that return no error
// panic on a negative duration.
type ChainOption interface {
	StageOption
	forChain()
}

func (option) forChain() {}

// WithMaxValueMS reports a duration over ms. The default is 7 days.
func WithMaxValueMS(ms uint64) ChainOption {
	return option(func(s *settings) { s.maxValueMS = some(ms) })
}

// WithMaxValue is like [WithMaxValueMS], for a duration.
func WithMaxValue(d time.Duration) ChainOption {
	return withDuration("WithMaxValue", d, WithMaxValueMS)
}

// WithToleranceMS reports an incoming total that differs from processing + wait by more than ms.
// The default is 5.
func WithToleranceMS(ms uint64) ChainOption {
	return option(func(s *settings) { s.toleranceMS = some(ms) })
}

// WithTolerance is like [WithToleranceMS], for a duration.
func WithTolerance(d time.Duration) ChainOption {
	return withDuration("WithTolerance", d, WithToleranceMS)
}

func (s *settings) chainOptions() *C.flakeline_chain_options {
	return &C.flakeline_chain_options{
		size:         C.sizeof_flakeline_chain_options,
		max_value_ms: s.maxValueMS,
		tolerance_ms: s.toleranceMS,
		mark:         C.bool(s.mark),
	}
}

// ReadHeaders reads and checks a message's timing headers. It needs no clock and changes nothing.
func ReadHeaders[H AnyHeader](headers []H, options ...ChainOption) Timing {
	chosen := infallible(choose(options)).chainOptions()
	var pinner runtime.Pinner
	defer pinner.Unpin()
	var timing C.flakeline_timing
	given, _ := lendHeaders(headers, &pinner)
	infallible(withStorage(anomalyGuess, &pinner, func(out *storage, e *C.flakeline_error) C.flakeline_status {
		return C.flakeline_read_headers(given.items, given.count, chosen, &timing,
			out.data, out.capacity, &out.length, e)
	}))
	return Timing{newFigures(&timing.figures), newAnomalies(timing.anomalies)}
}

// anomalyGuess is storage for one anomaly. Most messages have none.
const anomalyGuess = 256

// infallible is for calls that no message can make fail, so that an error is a bug in the program.
func infallible[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// lendHeaders copies headers for C, and says how many bytes they take there.
func lendHeaders[H AnyHeader](headers []H, pinner *runtime.Pinner) (C.flakeline_headers, int) {
	if len(headers) == 0 {
		return C.flakeline_headers{}, 0
	}
	total := 0
	for _, header := range headers {
		total += len(Header(header).Key) + len(Header(header).Value)
	}
	// The spare byte gives an empty value at the end an address inside the allocation.
	rest, items := make([]byte, total+1), make([]C.flakeline_header, len(headers))
	pinner.Pin(&rest[0])
	pinner.Pin(unsafe.SliceData(items))
	place := func(text string) (*C.char, C.size_t) {
		start := first[C.char](rest)
		rest = rest[copy(rest, text):]
		return start, size(text)
	}
	for i := range items {
		header, item := Header(headers[i]), &items[i]
		item.name, item.name_length = place(header.Key)
		if header.Value != nil {
			item.value, item.value_length = place(borrow(header.Value))
		}
	}
	return C.flakeline_headers{items: unsafe.SliceData(items), count: C.size_t(len(items))},
		total + len(items)*C.sizeof_flakeline_header
}

// stored views bytes in a call's storage, which Go owns. NULL is nil, and an append cannot reach
// a neighbour.
func stored(data *C.char, length C.size_t) []byte { return view(unsafe.Slice(data, length)) }

func optionalMS(figure C.flakeline_figure) *int64 {
	if !figure.known {
		return nil
	}
	ms := int64(figure.value)
	return &ms
}

func optionalTime(figure C.flakeline_figure) *time.Time {
	if !figure.known {
		return nil
	}
	t := utc(int64(figure.value))
	return &t
}

func newFigures(raw *C.flakeline_figures) Figures {
	return Figures{
		OriginCreatedAt: optionalTime(raw.origin_created_at),
		CreatedAt:       optionalTime(raw.created_at),
		StageDurationMS: optionalMS(raw.stage_duration_ms),
		ProcessingMS:    optionalMS(raw.processing_ms),
		WaitMS:          optionalMS(raw.wait_ms),
		TotalMS:         optionalMS(raw.total_ms),
	}
}

func newAnomalies(raw C.flakeline_anomalies) (anomalies []Anomaly) {
	if raw.count == 0 {
		return nil
	}
	for _, item := range unsafe.Slice(raw.items, raw.count) {
		anomalies = append(anomalies, Anomaly{
			Code:    AnomalyCode(C.GoString(item.code)),
			Header:  C.GoString(item.header),
			Raw:     stored(item.raw, item.raw_length),
			ValueMS: optionalMS(item.value_ms),
			Message: C.GoString(item.message),
		})
	}
	return anomalies
}
