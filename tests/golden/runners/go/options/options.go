// Package options reads options from JSON, by their snake_case names, for the golden runner and the
// fleet worker. It ends the program on one that it cannot read.
package options

import (
	"encoding/json"
	"log"

	flakeline "github.com/flakeline/flakeline/packages/go"
)

func decoded[T any](data []byte) (value T) {
	// A number that may be above 2^53 comes as text.
	if _, number := any(value).(uint64); number && data[0] == '"' {
		data = []byte(decoded[string](data))
	}
	if err := json.Unmarshal(data, &value); err != nil {
		log.Fatalf("cannot read an option: %v", err)
	}
	return value
}

func reader[T, O any](with func(T) O) func(json.RawMessage) any {
	return func(data json.RawMessage) any { return with(decoded[T](data)) }
}

var readers = map[string]func(json.RawMessage) any{
	"slots":  reader(func(ends [2]uint64) any { return flakeline.WithSlots(ends[0], ends[1]) }),
	"fields": reader(flakeline.WithFields),

	// generated: options
	"store":           reader(flakeline.WithStore),
	"pool":            reader(flakeline.WithPool),
	"slot":            reader(flakeline.WithSlot),
	"on_rollback":     reader(flakeline.WithOnRollback),
	"max_wait_ms":     reader(flakeline.WithMaxWaitMS),
	"max_lead_ms":     reader(flakeline.WithMaxLeadMS),
	"max_skew_ms":     reader(flakeline.WithMaxSkewMS),
	"window_ms":       reader(flakeline.WithWindowMS),
	"lease_ms":        reader(flakeline.WithLeaseMS),
	"timeout_ms":      reader(flakeline.WithTimeoutMS),
	"open_timeout_ms": reader(flakeline.WithOpenTimeoutMS),
	"spread":          reader(flakeline.WithSpread),
	"start":           reader(flakeline.WithSegmentStart),
	"step":            reader(flakeline.WithStep),
	"max_step":        reader(flakeline.WithMaxStep),
	"keep_ms":         reader(flakeline.WithKeepMS),
	"wait_ms":         reader(flakeline.WithWaitMS),
	// end of generated
}

// Read reads a JSON object as options of type O.
func Read[O any](data json.RawMessage) (options []O) {
	for name, value := range decoded[map[string]json.RawMessage](data) {
		if readers[name] == nil {
			log.Fatalf("unknown option %q", name)
		}
		options = append(options, readers[name](value).(O))
	}
	return options
}
